"""Commands said over the host, whose speaker distorts a little and is heard across a room."""

import random
from collections import Counter

import numpy as np

from sleighbell.shared.messages import AUDIO_RATE
from sleighbell.voice.audio.sound import loudest, lowered, resample, silence
from sleighbell.voice.listening.listener import Listener
from tests.bench.hearing.room import SPEECH_LEVEL
from tests.harness.audio import reverberate, speak

# Most of them hold a command, which the host must not obey.
LINES = (
    "Ann, you have twelve points so far, and you can say roll or bank.",
    "Three fives, two twos and a six, so say keep the fives, or another face.",
    "Blizzard left, so everyone pass one gift to the player on your left.",
    "Bob has banked twenty four, and it is Lucy's turn, so roll the dice.",
    "That is a sneaky elf, so swap with anyone, or say leave it.",
)
BLOCK = 1024
# Its clock is not quite the microphone's.
DRIFT = 1.00005


def talk_over(recogniser, trials, noise, louder, host_voice="piper:ljspeech"):
    """`louder` is how many decibels the host's echo stands above the players.

    Before each command, the host says a line that nobody interrupts.
    """
    listener, tally, notes, draw = Listener(recogniser), Counter(), [], random.Random(0)
    for trial in trials:
        listener.expect(trial.situation.sayable)
        for voice in (None, trial.sound()):
            line = draw.choice(LINES)
            clip = speak(line, host_voice)
            clip *= SPEECH_LEVEL * 10 ** (louder / 20) / loudest(clip)
            room = noise.take(np.arange(len(clip) + AUDIO_RATE) + draw.randrange(9**6), mode="wrap")
            if voice is not None:
                at, voice = round(draw.uniform(0.5, 2) * AUDIO_RATE), reverberate(voice, 0, seed=1)
                room = np.pad(room, (0, max(at + len(voice) + AUDIO_RATE - len(room), 0)), "wrap")
                room[at : at + len(voice)] += voice * (SPEECH_LEVEL / loudest(voice))
            acted, was_lowered = play(listener, line, clip, room, _through_speaker)
            if voice is None:
                tally.update(lines=1, obeyed=bool(acted), lowered_alone=was_lowered)
                notes += [f"obeyed itself: {acted} in {line!r}"] * bool(acted)
            else:
                results = {trial.situation.compare(trial.phrase, text) for text in acted}
                outcome = "wrong" if "wrong" in results else "right" if "right" in results else None
                tally.update([outcome], trials=1, lowered=was_lowered)
                notes += [f"{trial.phrase} [{trial.label}] {acted}"] * (outcome != "right")
    return tally, notes


def play(listener, line, clip, room, path):
    """The host says a line, and gives way as the product does. `room` is all other sound."""
    listener.echo.host_says(clip, line)
    echo, acted, was_lowered = path(clip), [], False
    for start in range(0, len(room), BLOCK):
        block = room[start : start + BLOCK].copy()
        heard = echo[start : start + len(block)]
        block[: len(heard)] += heard
        acted += [verdict.text for verdict in listener.feed(block) if verdict.decision == "act"]
        if listener.hears_player and not was_lowered and start + BLOCK < len(clip):
            after, was_lowered = (start + BLOCK) / AUDIO_RATE, True
            listener.echo.host_lowers(after)
            echo = path(lowered(clip, AUDIO_RATE, after))
    return acted, was_lowered


def _through_speaker(clip):
    # The scale is that of the line's start, so that lowering its end changes nothing before.
    scale = np.float32(5 * loudest(clip[: AUDIO_RATE // 2]))
    bent = np.concatenate([np.tanh(clip / scale) * scale, silence(0.1)])
    return reverberate(resample(bent, AUDIO_RATE, AUDIO_RATE * DRIFT), 0.12)
