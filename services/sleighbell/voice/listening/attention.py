"""At a table that has lately said nothing but commands, the next words are likely to be one too."""

import math

# So many commands running, with no talk among them and no longer gap than this.
RUN, GAP_SECONDS = 2, 30.0
# In log odds.
EXPECTED = 1.0


class Attention:
    def __init__(self) -> None:
        self._run, self._last = 0, -math.inf

    def hear_command(self, seconds: float) -> None:
        self._run = self._run + 1 if seconds - self._last < GAP_SECONDS else 1
        self._last = seconds

    def hear_talk(self) -> None:
        self._run = 0

    def odds(self, seconds: float) -> float:
        """How much likelier than usual a command is then."""
        return EXPECTED if self._run >= RUN and seconds - self._last < GAP_SECONDS else 0
