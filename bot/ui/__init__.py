"""What the cogs share: messages, buttons, error replies, safe text and pacing."""
