"""Who gets in: the server, its addresses and the table code."""
