"""What is kept: the records, the stores that hold them, and exported files."""
