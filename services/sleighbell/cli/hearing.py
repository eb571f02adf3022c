"""`sleighbell hear` and `sleighbell models`. Every service imports this, so voice loads late."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from sleighbell.cli.flags import WHISPER_SIZE_HELP, variable
from sleighbell.shared import limits
from sleighbell.shared.errors import Refused
from sleighbell.shared.reading import read_text
from sleighbell.shared.settings import Engine, WhisperSize
from sleighbell.shared.words import normalise

MOST_PHRASE_BYTES = 1024 * 1024

EngineFlag = Annotated[Engine, typer.Option(envvar=variable("engine"), help="The recogniser.")]
VoskFlag = Annotated[
    Path | None,
    typer.Option(envvar=variable("vosk_model"), metavar="FOLDER", help="An unpacked Vosk model."),
]
SizeFlag = Annotated[
    WhisperSize | None, typer.Option(envvar=variable("whisper_size"), help=WHISPER_SIZE_HELP)
]


def hear(
    audio: Annotated[list[str], typer.Argument(help="WAV, FLAC, Ogg, MP3 or AIFF files.")],
    phrases: Annotated[Path, typer.Option(metavar="FILE", help="The legal phrases, one a line.")],
    engine: EngineFlag = "auto",
    vosk_model: VoskFlag = None,
    whisper_size: SizeFlag = None,
) -> None:
    """Listen to recordings as to the microphone, and print a JSON line for each command heard."""
    from sleighbell.rules.games import all_sound_alikes
    from sleighbell.voice.audio.sound import stream_recording
    from sleighbell.voice.checks.hearing import choose_after_check
    from sleighbell.voice.engines.choice import choose
    from sleighbell.voice.engines.recogniser import Isolated
    from sleighbell.voice.listening.listener import hear_recording
    from sleighbell.voice.models.progress import progress_bars
    from sleighbell.voice.phrases.sayable import Sayable

    sound_alikes = (word for words in all_sound_alikes().values() for word in words)
    sayable = Sayable.of_phrases(_read_phrases(phrases), sound_alikes)
    for file in audio:
        next(stream_recording(Path(file)))
    with progress_bars() as progress:
        # A model of one's own may be for other phrases than the check's, or another language.
        if engine == "auto" and not vosk_model:
            choice = choose_after_check(engine, None, progress)
        else:
            choice = choose("vosk" if engine == "auto" else engine, vosk_model, progress)
    chosen = choice.engine
    if engine == "auto":
        print(f"The recogniser is {chosen.title()}. {choice.warning}".strip(), file=sys.stderr)
    with contextlib.closing(Isolated(chosen, choice.folder, choice.caution)) as recogniser:
        for phrase in recogniser.unknown_names(list(sayable.fixed)):
            print(f"{chosen.title()} lacks a word of “{phrase}”. Reword it.", file=sys.stderr)
        for file in audio:
            for verdict in hear_recording(recogniser, sayable, stream_recording(Path(file))):
                if verdict.decision == "act" and (move := sayable.meaning(verdict.text)):
                    times = {"start": round(verdict.start, 2), "end": round(verdict.end, 2)}
                    print(json.dumps({"file": file, **times, "phrase": move.intent}), flush=True)


def models(
    engine: EngineFlag = "auto",
    vosk_model: VoskFlag = None,
    voice: Annotated[str, typer.Option(metavar="NAME", help="The voice to fetch.")] = "",
    only_list: Annotated[bool, typer.Option("--list", help="Download nothing.")] = False,
    whisper_size: SizeFlag = None,
) -> None:
    """Fetch what hearing and speaking need, so that no internet is needed later, and list it."""
    from sleighbell.voice.checks.hearing import choose_after_check
    from sleighbell.voice.engines.choice import MODELS, remember, settled
    from sleighbell.voice.models.catalogue import PIPER_VOICES
    from sleighbell.voice.models.progress import progress_bars
    from sleighbell.voice.speaking.voices import voice_names

    names = voice_names()
    if voice and voice not in names:
        raise Refused(f"There is no voice called {voice!r}. Choose from {', '.join(names)}.")
    if not only_list:
        with progress_bars() as progress:
            chosen = choose_after_check(engine, vosk_model, progress).engine
            if engine != "auto" and not vosk_model:
                remember(chosen)
            if piper := PIPER_VOICES.get(voice or names[0]):
                piper.fetch(progress)
    voices = [PIPER_VOICES[name] for name in names if name in PIPER_VOICES]
    for model in (*MODELS.values(), *voices):
        state = model.state()
        where = model.folder if model.folder.exists() else f"{model.megabytes} MB"
        print(f"{model.name:<18}{state:<16}{where}")
    if choice := settled("auto", vosk_model):
        print(f"--engine auto takes {choice.engine.title()}. {choice.warning}".strip())


def _read_phrases(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_PHRASE_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}. Check the name.", "missing") from None
    lines = [" ".join(line.split()) for line in read_text(data).splitlines()]
    if len(data) > MOST_PHRASE_BYTES or any(len(line) > limits.PHRASE_LENGTH for line in lines):
        raise Refused(
            f"{path} is too long. Use at most 1 MB, and {limits.PHRASE_LENGTH} characters a line.",
            "invalid",
        )
    if phrases := [line for line in lines if normalise(line)]:
        return phrases
    raise Refused(f"{path} holds no phrase. Write one on each line.", "invalid")
