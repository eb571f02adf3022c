"""`sleighbell simulate`: plays many games, and reports on them."""
