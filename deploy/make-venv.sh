#!/bin/sh
# Makes a Python environment with pip in the folder named, by whatever means this machine has.
set -eu
venv=$1

# The speech libraries reach a new Python late, so the versions known to have them come first.
for python in ${PYTHON:-python3.13 python3.12 python3.11 python3.14 python3}; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    "$python" -m venv --clear "$venv" >/dev/null 2>&1 && exit
    # Debian keeps the part of venv that installs pip in a package of its own.
    "$python" -m venv --clear --without-pip "$venv" 2>/dev/null &&
        "$python" -m pip --quiet --python "$venv/bin/python" install pip 2>/dev/null && exit
done
command -v uv >/dev/null && rm -rf "$venv" && uv venv --quiet --seed --python '>=3.11' "$venv" && exit

cat >&2 <<'END'
Sleighbell needs Python 3.11 or newer, with its venv module. Install one of these, then try again:
  Debian, Ubuntu, Raspberry Pi OS   sudo apt install python3-venv
  macOS                             brew install python
  Anywhere, without root            uv (https://docs.astral.sh/uv/)
END
exit 1
