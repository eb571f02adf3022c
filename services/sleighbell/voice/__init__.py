"""The voice service: listening and speaking."""
