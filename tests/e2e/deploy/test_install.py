"""The product runs outside its checkout."""

import shutil
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.harness.installing import environment_with, run
from tests.harness.product import by_touch

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it stands, committed to a repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    for name in ("services", "shared"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "Copy"]):
        run(*git, *words, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def programs(tmp_path_factory, repository):
    return environment_with(repository, tmp_path_factory.mktemp("installed") / "environment")


def test_an_installed_copy_plays_a_game_serves_its_pages_and_prints(tmp_path, repository, programs):
    """From a repository, pip builds a wheel and installs that."""
    pip, sleighbell = (sys.executable, "-m", "pip"), programs / "sleighbell"
    package = f"git+{repository.as_uri()}"
    again = "install", "--force-reinstall", "--no-deps", "--no-compile", package
    run(*pip, "--python", programs / "python", *again, cwd=tmp_path)
    where = "import sleighbell.cli; print(sleighbell.cli.__file__)"
    assert run(programs / "python", "-c", where, cwd=tmp_path).startswith(str(programs.parent))

    with by_touch(tmp_path, "--rules", "quick", command=[sleighbell]) as product:
        view = product.start_game("twelve-days", ["Ann", "Bob"], {"rounds": [2, 4]})
        while not view["over"]:
            view = product.say(view["choices"][0]["phrases"][0])
        with urllib.request.urlopen(f"{product.url}/tv") as page:
            assert b"<script" in page.read()
    assert "Traceback" not in product.output()
    run(sleighbell, "print", "die", "-o", "die.pdf", cwd=tmp_path)
    assert (tmp_path / "die.pdf").read_bytes().startswith(b"%PDF")
