"""Tables, queries and migrations. Queries return the rules' own values, or named tuples."""
