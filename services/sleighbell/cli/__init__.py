"""The sleighbell command, and the supervisor behind it."""
