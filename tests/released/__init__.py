"""What release 5102129 offered and stored. `python -m tests.released` froze the copies here."""
