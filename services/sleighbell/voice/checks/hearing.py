"""Tries an engine here: synthesised commands and talk, in noise, through the real listener."""

import contextlib
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sleighbell.shared.errors import CannotStart
from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.shared.settings import Engine
from sleighbell.voice.audio.sound import SPEECH_RATE, Samples, Utterance, loudest, resample
from sleighbell.voice.engines.choice import MODELS, Choice, choose, fetch_model
from sleighbell.voice.engines.recogniser import Guess, Isolated, Recogniser
from sleighbell.voice.engines.report import Report, record
from sleighbell.voice.listening.listener import hear_recording
from sleighbell.voice.models.catalogue import PIPER_VOICES
from sleighbell.voice.models.store import Progress
from sleighbell.voice.phrases.sayable import Sayable
from sleighbell.voice.processes.child import Child, ChildFailed
from sleighbell.voice.speaking.voices import HUNG_SECONDS, PIPER_MAKER, SYSTEM_MAKER, voice_names

NOISE_DECIBELS = 12
# The one voice, as three people of different sizes.
PITCHES = (0.85, 1.0, 1.12)
# Vosk's threshold is set to the best of these. Among equals, the earlier is taken.
CAUTIONS = (0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0)
# A mistake costs as much as this many commands that must be said again.
MISTAKE_COST = 3
# So that a model gets the same result each time.
STEADY = True


@dataclass(frozen=True)
class Script:
    """Each line with its sound, noise and all."""

    commands: dict[str, Samples]
    talk: dict[str, Samples]
    sound_alikes: tuple[str, ...] = ()


def standard_script(progress: Progress) -> Script:
    """In the host's own voice. Raises CannotStart."""
    lines = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    piper = PIPER_VOICES.get(voice_names()[0])
    try:
        with _speaker(piper.fetch(progress) if piper else None) as say:
            commands, talk = (
                {text: _in_kitchen(say(text), number) for number, text in enumerate(lines[kind])}
                for kind in ("commands", "talk")
            )
            return Script(commands, talk, tuple(lines["sound_alikes"]))
    except ChildFailed as failure:
        raise CannotStart(f"No voice could speak the check ({failure}).") from None


def choose_after_check(asked: Engine, vosk_model: Path | None, progress: Progress) -> Choice:
    """For a command that can wait for the check. Raises CannotStart."""
    if (choice := choose(asked, vosk_model, progress)).needs_check:
        check_vosk(choice.folder, progress)
        return choose(asked, vosk_model, progress)
    return choice


def check_vosk(folder: Path, progress: Progress) -> None:
    """Run the check, and record what it found or why it could not be run."""
    try:
        check("vosk", folder, standard_script(progress))
    except CannotStart as fault:
        record(folder, Report(trouble=f"it could not be run. {str(fault).rstrip('.')}"))


def check_both(vosk_model: Path | None, progress: Progress) -> Iterator[tuple[str, Report]]:
    """A fresh report for each engine. One that cannot be had or run says why."""
    script = None
    for engine in MODELS:
        try:
            folder = fetch_model(engine, vosk_model, progress)
            script = script or standard_script(progress)
            yield engine, check(engine, folder, script)
        except CannotStart as fault:
            yield engine, Report(trouble=str(fault))


def check(engine: str, folder: Path, script: Script) -> Report:
    """Vosk's report is recorded, with the threshold that suits it best. Raises CannotStart."""
    with contextlib.closing(Isolated(engine, folder)) as recogniser:
        replay = _Replay(recogniser)
        reports = [_try(replay, script, CAUTIONS[0])]
        if engine == "vosk" and replay.found_any:
            reports += [_try(replay, script, caution) for caution in CAUTIONS[1:]]
    best = max(reports, key=lambda x: (x.passed, x.right - MISTAKE_COST * (x.wrong + x.obeyed)))
    if engine == "vosk":
        record(folder, best)
    return best


class _Replay:
    """Recognises each utterance once, however many thresholds are tried on it."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.caution = 0.0
        self._recogniser = recogniser
        self._guesses: dict[int, Guess] = {}

    @property
    def found_any(self) -> bool:
        return any(guess.odds > -np.inf for guess in self._guesses.values())

    def recognise(self, utterance: Utterance, sayable: Sayable) -> Guess:
        if (key := hash(utterance.samples.tobytes())) not in self._guesses:
            self._guesses[key] = self._recogniser.recognise(utterance, sayable)
        return replace(self._guesses[key], odds=self._guesses[key].odds - self.caution)


def _try(replay: _Replay, script: Script, caution: float) -> Report:
    replay.caution = caution
    phrases = (text.removeprefix("Sleighbell, ") for text in script.commands)
    sayable = Sayable.of_phrases(phrases, script.sound_alikes)
    asleep = replace(sayable, needs_waking=True)

    def acts(text: str, sound: Samples) -> list[bool]:
        """For each action taken, whether it was the one that was said."""
        heard = hear_recording(replay, asleep if "Sleighbell" in text else sayable, [sound])
        meant = sayable.meaning(text)
        return [sayable.meaning(x.text) == meant for x in heard if x.decision == "act"]

    commands = [acts(text, sound) for text, sound in script.commands.items()]
    right, wrong = commands.count([True]), sum(False in each for each in commands)
    obeyed = sum(bool(acts(text, sound)) for text, sound in script.talk.items())
    return Report(len(commands), right, wrong, len(script.talk), obeyed, caution)


@contextlib.contextmanager
def _speaker(piper: Path | None) -> Iterator[Callable[[str], Samples]]:
    def render(voice: Child, text: str) -> Samples:
        samples = voice.call("render", f"{text}.", 0.9, seconds=HUNG_SECONDS)
        return resample(samples, SPEECH_RATE, AUDIO_RATE)

    def with_system_voice(text: str) -> Samples:
        # It can say only one line in a process.
        with contextlib.closing(Child(SYSTEM_MAKER, patience=HUNG_SECONDS)) as voice:
            return render(voice, text)

    if piper is None:
        yield with_system_voice
    else:
        with contextlib.closing(Child(PIPER_MAKER, piper, STEADY)) as voice:
            yield lambda text: render(voice, text)


def _in_kitchen(speech: Samples, number: int) -> Samples:
    """With a second of running tap on each side."""
    speech = resample(speech, AUDIO_RATE * PITCHES[number % len(PITCHES)], AUDIO_RATE)
    speech = np.pad(speech / np.float32(10 * loudest(speech) + 1e-9), AUDIO_RATE)
    white = np.fft.rfft(np.random.default_rng(number).normal(size=len(speech)))
    pink = np.fft.irfft(white / np.sqrt(np.linspace(0.03, 1, len(white))), len(speech))
    noise = pink.astype(np.float32)
    return speech + noise * np.float32(0.1 / 10 ** (NOISE_DECIBELS / 20) / loudest(noise))
