"""Which engine to use, and where its model is."""

import contextlib
import logging
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.settings import Engine, cache_dir
from sleighbell.voice.engines.report import Report, recorded
from sleighbell.voice.models.catalogue import VOSK, WHISPER
from sleighbell.voice.models.store import Progress

log = logging.getLogger(__name__)

MODELS = {"vosk": VOSK, "whisper": WHISPER}
# Models that earlier releases downloaded, and that now only take up room.
RETIRED = ("whisper-small.en",)


@dataclass(frozen=True)
class Choice:
    engine: str
    folder: Path
    # Vosk's hearing check, if Vosk was considered and has had one.
    report: Report | None = None

    @property
    def needs_check(self) -> bool:
        return self.engine == "vosk" and self.report is None

    @property
    def caution(self) -> float:
        return self.report.caution if self.report and self.engine == "vosk" else 0

    @property
    def warning(self) -> str:
        if self.report is None or self.report.passed:
            return ""
        result = "so Whisper listens" if self.engine == "whisper" else "so expect mistakes"
        return f"Vosk did not pass its hearing check, {result}: {self.report}."


def choose(asked: Engine, vosk_model: Path | None, progress: Progress) -> Choice:
    """It downloads what is missing, but runs no hearing check. Raises CannotStart."""
    engine = _preferred(asked, vosk_model)
    if engine is None:
        try:
            VOSK.fetch(progress)
            engine = "vosk"
        except CannotStart:
            log.info("Vosk's English model could not be downloaded, so Whisper will listen.")
            engine = "whisper"
    folder = fetch_model(engine, vosk_model, progress)
    if asked == "auto" and not vosk_model and not _memory().exists():
        remember(engine)
    choice = _in_light_of_check(asked, engine, folder)
    if choice.engine != engine:
        try:
            return replace(choice, folder=fetch_model(choice.engine, None, progress))
        except CannotStart as fault:
            log.warning("%s", fault)
    return Choice(engine, folder, choice.report)


def settled(asked: Engine, vosk_model: Path | None) -> Choice | None:
    """What would be chosen, if that is known without a download."""
    engine = _preferred(asked, vosk_model)
    if engine is None:
        return None
    return _in_light_of_check(
        asked, engine, (engine == "vosk" and vosk_model) or MODELS[engine].folder
    )


def fetch_model(engine: str, vosk_model: Path | None, progress: Progress) -> Path:
    """Raises CannotStart."""
    if engine == "vosk" and vosk_model:
        return checked_vosk_folder(vosk_model)
    folder = MODELS[engine].fetch(progress)
    for name in RETIRED:
        shutil.rmtree(folder.with_name(name), ignore_errors=True)
    return folder


def remember(engine: str) -> None:
    """Make this the engine that `auto` tries first. A read-only cache only forgets."""
    with contextlib.suppress(OSError):
        _memory().write_text(engine)


def checked_vosk_folder(folder: Path) -> Path:
    if not (folder / "am" / "final.mdl").is_file():
        raise CannotStart(
            f"{folder} is not a Vosk model. Give --vosk-model the unpacked folder that holds `am`."
        )
    if (folder / "graph" / "HCLG.fst").exists():
        raise CannotStart(
            f"The Vosk model in {folder} cannot be held to a list of phrases. Use a small model, "
            "such as vosk-model-small-en-us-0.15."
        )
    return folder


def _in_light_of_check(asked: Engine, engine: str, folder: Path) -> Choice:
    report = recorded(folder) if engine == "vosk" else None
    if asked == "auto" and report and not report.passed:
        return Choice("whisper", MODELS["whisper"].folder, report)
    return Choice(engine, folder, report)


def _preferred(asked: Engine, vosk_model: Path | None) -> str | None:
    if asked != "auto":
        return asked
    if vosk_model:
        return "vosk"
    with contextlib.suppress(OSError, ValueError):
        if (remembered := _memory().read_text().strip()) in MODELS:
            return remembered
    return "vosk" if VOSK.is_whole() else None


def _memory() -> Path:
    return cache_dir() / "models" / "engine.txt"
