"""The recognisers: each turns one utterance into guesses at what was said."""
