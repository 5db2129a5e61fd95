"""Tables, queries and migrations. This package imports nothing else from the project."""
