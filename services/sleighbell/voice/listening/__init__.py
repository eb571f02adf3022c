"""From the microphone's sound to a command, or to nothing at all."""
