"""Whisper base, adapted to short phrases in noisy rooms."""
