"""Trains the speech finder and Whisper's adapter. docs/model-card.md describes both."""
