"""Installs a copy of the product, with nothing but the libraries that it declares."""

import subprocess
import sys

from tests.harness.product import environment

UV = sys.executable, "-m", "uv", "--quiet"


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, env=environment(), capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def environment_with(package, folder):
    """Gives the folder of its programs."""
    run(*UV, "venv", "--python", sys.executable, folder)
    run(*UV, "pip", "install", "--python", folder, package)
    return folder / "bin"
