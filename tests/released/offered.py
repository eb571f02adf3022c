"""Lists all that the installed Sleighbell offers, a line each. It runs under any release."""

import importlib
import inspect
import pkgutil
import re
import tempfile
from pathlib import Path

import typer

PUBLIC = ("shared", *(f"rules.{x}" for x in ("game", "options", "seats", "wording", "games")))


def offered(modules=None):
    """By default the public Python is found by walking its packages."""
    yield from _commands()
    yield from _routes()
    for name in modules or _public_modules():
        module = importlib.import_module(name)
        lines = getattr(module, "WORDS", None) and name.endswith(".words") and module.WORDS.lines
        for attribute, value in (vars(module) | (lines or {})).items():
            if not attribute.startswith("_") and (modules or _is_defined_in(module, attribute)):
                yield from _described(f"python {name} {attribute}", value)


def _commands():
    from sleighbell.cli.main import app

    for name, command in typer.main.get_command(app).commands.items():
        yield from (f"command {name} {flag}" for each in command.params for flag in each.opts)


def _routes():
    """Their code is private, so it is found by the one call that every release makes."""
    from unittest import mock

    from sleighbell.display import service
    from sleighbell.shared.settings import Settings

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(service, "Server", side_effect=KeyboardInterrupt) as server,
    ):
        try:
            service.run(Settings(host="127.0.0.1", data_dir=Path(folder)), None)
        except KeyboardInterrupt:
            rules = server.call_args.args[0].url_map.iter_rules()
    yield from (f"route {method} {rule.rule}" for rule in rules for method in rule.methods)


def _public_modules():
    for name in (f"sleighbell.{name}" for name in PUBLIC):
        yield name
        inside = getattr(importlib.import_module(name), "__path__", [])
        yield from (module.name for module in pkgutil.walk_packages(inside, f"{name}."))


def _is_defined_in(module, attribute):
    defined = rf"(?m)^(def |class |(\w+, )*){attribute}\b(?=[(:,]| =)"
    return re.search(defined, inspect.getsource(module))


def _described(name, value):
    yield name
    if inspect.isfunction(value):
        for place, parameter in enumerate(inspect.signature(value).parameters.values()):
            by_name = parameter.kind is parameter.KEYWORD_ONLY or parameter.name.startswith("_")
            yield f"{name} ({'*' if by_name else place} {parameter.name})"
    elif inspect.isclass(value) and value.__module__.startswith("sleighbell"):
        fields = getattr(value, "__struct_fields__", ()) or getattr(value, "_fields", ())
        yield from (f"{name} ({place} {field})" for place, field in enumerate(fields))
        if isinstance(topic := getattr(value, "topic", None), str):
            yield f"{name} on {topic}"
        # A Game's fields are in groups now; tests/e2e/test_last_release.py tries each by name.
        if value.__name__ != "Game":
            for member, inner in vars(value).items():
                if not member.startswith("_"):
                    yield from _described(f"{name}.{member}", inner)


if __name__ == "__main__":
    print(*sorted(set(offered())), sep="\n")
