"""Vosk: small and quick, but held to its model's words."""
