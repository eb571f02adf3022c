"""What the four services have in common: messages, phrases, the bus and settings."""
