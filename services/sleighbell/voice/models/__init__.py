"""Fetching models once, and proving that they are whole."""
