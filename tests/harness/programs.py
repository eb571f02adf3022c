"""Gets the programs that the tests run: python -m tests.harness.programs [--apt | PROGRAM…].

As root on Debian they come from apt. Otherwise those that conda-forge has are fetched into the
cache folder and linked into the Python environment, and the rest are named. `--apt` does only the
first part, which needs no library, and so can run while the libraries are installed.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

LINKS = Path(sys.executable).parent


class Package(NamedTuple):
    programs: tuple[str, ...]
    debian: str | None
    conda: str | None


PACKAGES = (
    Package(("chromium",), "chromium chromium-headless-shell", None),
    Package(("curl",), "curl", "curl"),
    Package(("docker-compose",), None, "docker-compose"),
    Package(("espeak-ng",), "espeak-ng", None),
    Package(("flite",), "flite", "flite"),
    Package(("git",), "git", "git"),
    Package(("mosquitto", "mosquitto_passwd"), "mosquitto", "mosquitto"),
    Package(("mosquitto_sub",), "mosquitto-clients", "mosquitto"),
    # Debian 12's Node.js is too old for the linters.
    Package(("npm", "node"), None, "nodejs"),
    Package(("pdftoppm", "pdftotext"), "poppler-utils", "poppler"),
    Package(("pulseaudio", "pacat", "parec", "pactl"), "pulseaudio pulseaudio-utils", "pulseaudio"),
    Package(("redis-server", "redis-cli"), "redis-server", "redis-server"),
)


def search_path():
    return os.pathsep.join([str(LINKS), *os.get_exec_path(), "/usr/sbin"])


def provide(*programs):
    """Get the named programs, or all of them. Gives the packages that could not be had."""
    wanted = [p for p in PACKAGES if not programs or set(programs) & set(p.programs)]
    _from_apt(wanted)
    for package in _missing(wanted):
        if package.conda:
            _fetch(package)
    return _missing(wanted)


def _missing(packages):
    path = search_path()
    return [p for p in packages if not all(shutil.which(name, path=path) for name in p.programs)]


def _from_apt(packages):
    names = " ".join(package.debian for package in _missing(packages) if package.debian).split()
    if not (names and os.geteuid() == 0 and shutil.which("apt-get")):
        return
    print("Installing", *names, flush=True)
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for words in (["update"], ["install", "--no-install-recommends", *names]):
        subprocess.run(["apt-get", "-qq", *words], env=env, stdout=subprocess.DEVNULL)


def _fetch(package):
    from sleighbell.shared.settings import cache_dir

    print(f"Fetching {package.conda} from conda-forge", flush=True)
    prefix = cache_dir().absolute() / "test-programs" / package.conda
    subprocess.run([sys.executable, "-m", "sleighbell.cli.up.fetch", package.conda, prefix])
    for name in package.programs:
        if found := shutil.which(name, path=f"{prefix}/bin:{prefix}/sbin"):
            (LINKS / name).unlink(missing_ok=True)
            (LINKS / name).symlink_to(found)


if __name__ == "__main__":
    if sys.argv[1:] == ["--apt"]:
        _from_apt(PACKAGES)
    elif lacking := provide(*sys.argv[1:]):
        names = ", ".join(package.programs[0] for package in lacking)
        debian = " ".join(package.debian or package.programs[0] for package in lacking)
        sys.exit(f"The tests need {names}. On Debian: sudo apt install {debian}")
