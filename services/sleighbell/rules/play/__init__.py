"""What is on the table now: its game, its players, and what it waits for."""
