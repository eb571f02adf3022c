"""From the lines of a turn to sound."""
