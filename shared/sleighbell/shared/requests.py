"""What can be asked of rules without a phrase, and what comes back in the reply's `data`."""

from typing import Any, Literal

from msgspec import Struct

from sleighbell.shared.view import Field, Pick, View

Strength = Literal["easy", "medium", "hard"]


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    # How the name sounds, where the spelling misleads: "shiv-awn".
    spoken: str = ""
    nicknames: tuple[str, ...] = ()
    real_dice: bool = False
    computer: Strength | None = None


class _Request(Struct, frozen=True, tag_field="type"):
    pass


class StartGame(_Request, frozen=True, tag="start"):
    """Start a game. `options` override `rules`, the text of a house-rules file."""

    game: str
    players: tuple[str | Player, ...]
    options: dict[str, Any] | None = None
    rules: str = ""


class FillForm(_Request, frozen=True, tag="form"):
    form: str
    values: dict[str, str | int] = {}


class SetPreferences(_Request, frozen=True, tag="preferences"):
    changes: dict[str, Any]


class Refresh(_Request, frozen=True, tag="refresh"):
    """Publish the turn again. This also wakes a table that nobody has used yet."""


class ListGames(_Request, frozen=True, tag="catalogue"):
    """Gives a Catalogue, with times for this many players."""

    players: int = 4


class DescribeGame(_Request, frozen=True, tag="describe"):
    """Gives a GameCard. With no game named, it is the game in play, with the options in force."""

    game: str | None = None
    players: int = 4
    options: dict[str, Any] | None = None
    rules: str = ""


class CheckNames(_Request, frozen=True, tag="names"):
    """Gives a NameCheck, or is refused if no game could start with these names."""

    players: tuple[str | Player, ...]


class ListSaves(_Request, frozen=True, tag="saves"):
    """Gives Saves, newest first."""


class ReadSave(_Request, frozen=True, tag="read"):
    """Gives a GameRecord; by default of the game in play."""

    game_id: int | None = None


class OpenSave(_Request, frozen=True, tag="open"):
    """Put a past game back on the table. The one in play is kept."""

    game_id: int


class ExportSave(_Request, frozen=True, tag="export"):
    """Gives a SaveFile; by default of the game in play."""

    game_id: int | None = None


class ImportSave(_Request, frozen=True, tag="import"):
    """Add a save file to the past games. Gives its SaveSummary."""

    content: bytes


Request = (
    StartGame
    | FillForm
    | SetPreferences
    | Refresh
    | ListGames
    | DescribeGame
    | CheckNames
    | ListSaves
    | ReadSave
    | OpenSave
    | ExportSave
    | ImportSave
)


class Rule(Struct, frozen=True):
    text: str
    # Our reading where the game's authors are silent, as opposed to what they state.
    ours: bool = False


class FaceCard(Struct, frozen=True):
    """One face of a game's own die. As an option it is {effect, name, announcement}."""

    number: int
    effect: str
    name: str
    announcement: str
    meaning: str
    symbol: str
    origin: Literal["authors", "ours", "house"]


class GameCard(Struct, frozen=True, kw_only=True):
    game: str
    title: str
    summary: str
    credit: str
    picture: str
    least_players: int
    most_players: int
    minutes: int
    rules: tuple[Rule, ...]
    # Phrases worth teaching a new table.
    phrases: tuple[str, ...]
    # Each field's key is an option, and its value is the one in force.
    options: tuple[Field, ...]
    # A game with a die of its own takes the option `faces`, each with one of these effects.
    faces: tuple[FaceCard, ...] = ()
    effects: tuple[Pick, ...] = ()
    # The columns of a blank scoresheet, and how many gift tags to print.
    columns: tuple[str, ...] = ()
    tags: int = 0


class Catalogue(Struct, frozen=True):
    games: tuple[GameCard, ...]
    last_players: tuple[Player, ...]


class NameCheck(Struct, frozen=True):
    warnings: tuple[str, ...]


class SaveSummary(Struct, frozen=True):
    game_id: int
    game: str
    title: str
    # ISO 8601, with the offset.
    started: str
    players: tuple[str, ...]
    over: bool


class Saves(Struct, frozen=True):
    games: tuple[SaveSummary, ...]


class LogEntry(Struct, frozen=True):
    rev: int
    kind: Literal["start", "move", "throw", "correction", "undo", "redo"]
    # What was done, such as "Ann: keep the fours", and what the host said to it.
    action: str
    lines: tuple[str, ...]


class GameRecord(Struct, frozen=True):
    summary: SaveSummary
    view: View
    log: tuple[LogEntry, ...]


class SaveFile(Struct, frozen=True):
    filename: str
    content: bytes
