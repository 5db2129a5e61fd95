"""What people type or upload, read into the rules' own values."""
