"""Waits for a condition, never for a length of time."""

import time

PATIENCE_SECONDS = 60


def until(condition, what="the condition", seconds=PATIENCE_SECONDS):
    """Give the first true value of `condition()`. `what` may be a function, asked on failure."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what() if callable(what) else what}")
        time.sleep(0.02)
    return value
