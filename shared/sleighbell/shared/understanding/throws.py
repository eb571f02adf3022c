"""Reads dice as people call them: "two fours, a six and a pair of ones"."""

import re
from collections.abc import Iterator

from sleighbell.shared.pattern_reader import MOST_REPEATS, Reader
from sleighbell.shared.patterns import Slot
from sleighbell.shared.understanding.english import words_called
from sleighbell.shared.understanding.moment import CALLED

_Faces = tuple[str, ...]

_FACE, _TIMES, _SO_OFTEN, _THE_REST, _NAMED = (
    Slot(kind, kind, repeats=False) for kind in (CALLED, "times", "so-often", "rest", "throw")
)
_TWO_FIGURES = re.compile(r"(\d)[./](\d)")


def read_throws(reader: Reader, at: int, dice: int | None) -> Iterator[tuple[int, str]]:
    """Each place where a call can end, with its faces. `dice` is how many were thrown."""
    # For each position, the likeliest reading that gets there with so many dice.
    reached: dict[int, dict[int, _Faces]] = {at: {0: ()}}
    for start in range(at, len(reader.words)):
        for so_far in reached.get(start, {}).values():
            for end, faces in _groups(reader, start, (dice or 0) - len(so_far), first=not so_far):
                counts, more = reached.setdefault(end, {}), so_far + faces
                if len(more) not in counts and len(more) <= MOST_REPEATS:
                    counts[len(more)] = more
    for end, counts in reached.items():
        if faces := counts.get(dice or 0) or next(iter(counts.values()), ()):
            yield end, " ".join(faces)


def _groups(reader: Reader, at: int, left: int, *, first: bool) -> Iterator[tuple[int, _Faces]]:
    words = reader.words
    between = {"a", "an"} if first else words_called("between dice")
    while at < len(words) - 1 and words[at] in between:
        at += 1
    for end, face in reader.fill(_FACE, at):
        yield end, (face,)
        for last, times in reader.fill(_SO_OFTEN, end):
            yield last, (face,) * int(times)
    for end, times in (*reader.fill(_TIMES, at), *reader.fill(_THE_REST, at)):
        count = int(times) if times.isdecimal() else left
        # "Two four" is two dice, but "double four" and "one four" can be a group.
        is_group = count == 1 or not words_called("counts").issuperset(words[at : end + 1])
        faces = [*reader.fill(_FACE, end)] if is_group else []
        faces += _plurals(reader, end) if count > 1 else ()
        yield from ((last, (face,) * count) for last, face in faces if count > 0)
    yield from ((end, tuple(faces.split())) for end, faces in reader.fill(_NAMED, at))
    if figures := _TWO_FIGURES.fullmatch(words[at]):
        yield at + 1, figures.groups()


def _plurals(reader: Reader, at: int) -> Iterator[tuple[int, str]]:
    for word in reader.words[at : at + 1]:
        for singular in {word.removesuffix("s"), word.removesuffix("es")} - {word}:
            yield from ((at + 1, face) for face in reader.entries(CALLED).get((singular,), ())[:1])
