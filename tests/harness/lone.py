"""Runs one of the product's commands by itself: to its end, or in the background."""

import contextlib
import io
import os
import subprocess
import sys
from unittest import mock

from sleighbell.cli.main import main
from tests.harness.product import SLEIGHBELL, environment
from tests.harness.waiting import PATIENCE_SECONDS


def sleighbell(*words, env=None, **options):
    command = [*SLEIGHBELL, *map(str, words)]
    return subprocess.run(
        command,
        env=environment(env),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        **options,
    )


def in_this_process(*words):
    """As `sleighbell`, for a command that ends by itself, without starting another Python."""
    out, errors, status = io.StringIO(), io.StringIO(), 0
    with (
        mock.patch.object(sys, "argv", ["sleighbell", *map(str, words)]),
        mock.patch.dict(os.environ, environment(), clear=True),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(errors),
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code
    if isinstance(status, str):
        errors.write(status)
        status = 1
    return subprocess.CompletedProcess(words, status or 0, out.getvalue(), errors.getvalue())


def refusal(result):
    """What a command that failed told its user."""
    assert result.returncode != 0, result.stdout
    assert "Traceback" not in result.stderr, result.stderr
    return " ".join(result.stderr.split())


@contextlib.contextmanager
def background(command, log, env=None, cwd=None):
    with log.open("ab") as output:
        process = subprocess.Popen(
            [str(word) for word in command],
            env=environment(env),
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
