"""The rules service: the one authority on what happens at a table."""
