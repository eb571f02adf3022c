"""Plays seeded games through faults, and compares them with the same games undisturbed."""
