"""How a command ends when it cannot go on: with its message, and never a traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sleighbell.shared.errors import CannotStart, Refused


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except CannotStart as fault:
        print(fault, file=sys.stderr)
        # This status tells a supervisor that starting again will not help.
        sys.exit(os.EX_CONFIG)
    except Refused as refusal:
        sys.exit(str(refusal))
