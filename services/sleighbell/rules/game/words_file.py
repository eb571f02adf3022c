"""Reads a file of words: what is understood, and what is said back. See docs/words.md."""

import re
import string
from collections.abc import Callable, Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from sleighbell.rules.game.parts import About
from sleighbell.rules.game.turns import Offer, S
from sleighbell.rules.typed_toml import parse_toml
from sleighbell.rules.wording import Say, Weight, fill
from sleighbell.shared import patterns
from sleighbell.shared.errors import CannotStart, Refused
from sleighbell.shared.media import CueMedia, Effect
from sleighbell.shared.phrases import Cost, Lists, Move, Saying
from sleighbell.shared.reading import read_text
from sleighbell.shared.requests import Rule
from sleighbell.shared.view import StockCue

_Texts = tuple[str, ...]


class _Section(Struct, forbid_unknown_fields=True):
    pass


class _About(_Section):
    title: str = ""
    summary: str = ""
    credit: str = ""
    picture: str = ""
    other_names: _Texts = ()
    phrases: _Texts = ()


class _Line(_Section):
    text: str | _Texts
    cue: str | None = None
    weight: Literal["colour", "detail", "news", "vital"] | None = None
    lesson: str = ""


class Button(_Section):
    label: str
    say: _Texts = ()


class _Cue(_Section):
    sound: str = ""
    effect: Effect = ""


class _File(_Section):
    about: _About = msgspec.field(default_factory=_About)
    parts: dict[str, str] = {}
    hear: dict[str, dict[Cost, _Texts]] = {}
    lists: dict[str, dict[str, _Texts]] = {}
    sound_alikes: dict[str, _Texts] = {}
    buttons: dict[str, Button] = {}
    say: dict[str, str | _Texts | _Line] = {}
    cues: dict[str, _Cue] = {}
    rules: dict[Literal["authors", "ours"], dict[str, str]] = {}
    own: dict[str, Any] = {}


class Wording:
    """A line is an attribute, in capitals: `kept` in the file is `wording.KEPT`."""

    def __init__(self, file: _File, folder: Path) -> None:
        self._file = file
        self.lists: Lists = file.lists
        self.sound_alikes: Mapping[str, _Texts] = file.sound_alikes
        self.buttons: Mapping[str, Button] = file.buttons
        # Whatever else a game keeps in its file, in a shape of its own.
        self.own: Mapping[str, Any] = file.own
        self.sayings = tuple(
            Saying(intent, tuple(self._pattern(intent, text) for text in texts), cost)
            for intent, by_cost in file.hear.items()
            for cost, texts in by_cost.items()
        )
        self.cues = {
            name: CueMedia((folder / cue.sound).read_bytes() if cue.sound else b"", cue.effect)
            for name, cue in file.cues.items()
        }
        self.lines = {key.upper(): self._line(key, line) for key, line in file.say.items()}
        vars(self).update(self.lines)

    def __getattr__(self, name: str) -> Say:
        raise AttributeError(f"There is no line called {name.lower()} under [say]")

    def line(self, name: str) -> Say:
        return self.lines.get(name) or self.__getattr__(name)

    def offer(self, move: Move, button: str = "", /, **values: object) -> Offer:
        """A move with one of the file's buttons: by default the one named after its intent."""
        found = self.buttons[button or move.intent]
        return Offer(move, fill(found.label, values), tuple(fill(x, values) for x in found.say))

    def rule_book(self, without: Collection[str] = (), /, **values: object) -> tuple[Rule, ...]:
        return tuple(
            Rule(fill(text, values), ours=whose == "ours")
            for whose, rules in self._file.rules.items()
            for key, text in rules.items()
            if key not in without
        )

    def about(
        self,
        *,
        least_players: int = 1,
        rules: Callable[[Any], tuple[Rule, ...]] | None = None,
        card: Callable[[S], Mapping[str, Any]] = lambda _state: {},
    ) -> About[S]:
        return About(
            **msgspec.structs.asdict(self._file.about),
            least_players=least_players,
            rules=rules or (lambda _options: self.rule_book()),
            card=card,
        )

    def _pattern(self, intent: str, text: str) -> str:
        # A part may hold those above it.
        for name, part in reversed(self._file.parts.items()):
            text = text.replace(f"<{name}>", part)
        if unknown := re.search(r"<.*?>", text):
            raise ValueError(f"hear.{intent} uses {unknown[0]}, which is not under [parts]")
        try:
            patterns.parse(text)
        except ValueError as error:
            raise ValueError(f"in hear.{intent}, {error}") from None
        return text

    def _line(self, key: str, written: str | _Texts | _Line) -> Say:
        line = written if isinstance(written, _Line) else _Line(written)
        if line.cue and line.cue not in (known := (*get_args(StockCue), *self.cues)):
            raise ValueError(
                f"say.{key} has the cue “{line.cue}”, which is neither under [cues] nor one of "
                f"{', '.join(known)}"
            )
        if not line.text:
            raise ValueError(f"say.{key} has no words")
        weight = Weight[(line.weight or ("detail" if line.lesson else "news")).upper()]
        variants = (line.text,) if isinstance(line.text, str) else line.text
        try:
            for text in variants:
                list(string.Formatter().parse(text))
        except ValueError:
            raise ValueError(f"say.{key} has an unmatched brace") from None
        return Say(variants, line.cue, weight, line.lesson)


@cache
def read_wording(path: Path) -> Wording:
    """Raises CannotStart."""
    try:
        file = msgspec.convert(parse_toml(read_text(path.read_bytes())), _File)
        return Wording(file, path.parent)
    except (OSError, ValueError, Refused, msgspec.ValidationError) as error:
        cause = str(error).rstrip(".")
        raise CannotStart(f"{path}: {cause}. Correct that file; see docs/words.md.") from None
