"""Which engine to use, and where its model is."""

import contextlib
import logging
from pathlib import Path

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.settings import Engine, WhisperSize, cache_dir
from sleighbell.voice.engines.processor import suitable_size
from sleighbell.voice.models.catalogue import VOSK, WHISPER, WHISPER_SMALL
from sleighbell.voice.models.store import Model, Progress

log = logging.getLogger(__name__)

MODELS = {"vosk": VOSK, "whisper": WHISPER}


def settled_engine(asked: Engine, vosk_model: Path | None) -> str | None:
    """The engine that would be used, if that is known without a download."""
    if asked != "auto":
        return asked
    if vosk_model:
        return "vosk"
    with contextlib.suppress(OSError, ValueError):
        if (remembered := _memory().read_text().strip()) in MODELS:
            return remembered
    return "vosk" if VOSK.is_whole() else None


def models_for(engine: str, whisper_size: WhisperSize | None) -> list[Model]:
    """The one that hears everything, then any that gives a second opinion."""
    has_second = engine == "whisper" and (whisper_size or suitable_size()) == "small"
    return [MODELS[engine], WHISPER_SMALL] if has_second else [MODELS[engine]]


def fetch_engine(
    asked: Engine,
    vosk_model: Path | None,
    progress: Progress,
    whisper_size: WhisperSize | None = None,
) -> tuple[str, Path]:
    """An engine's name and its largest model's folder. Raises CannotStart."""
    engine = settled_engine(asked, vosk_model)
    if engine == "vosk" and vosk_model:
        return engine, checked_vosk_folder(vosk_model)
    if engine is None:
        try:
            VOSK.fetch(progress)
            engine = "vosk"
        except CannotStart:
            log.info("Vosk's English model could not be downloaded, so Whisper will listen.")
            engine = "whisper"
    first, *seconds = models_for(engine, whisper_size)
    folder = first.fetch(progress)
    for second in seconds:
        try:
            folder = second.fetch(progress)
        except CannotStart as fault:
            if whisper_size:
                raise
            log.warning("%s Until then, Whisper base will listen alone.", fault)
    if asked == "auto" and not _memory().exists():
        remember(engine)
    return engine, folder


def remember(engine: str) -> None:
    """Make this the engine that `auto` takes. A read-only cache only forgets."""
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


def _memory() -> Path:
    return cache_dir() / "models" / "engine.txt"
