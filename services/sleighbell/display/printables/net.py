"""The flat pattern of a twelve-sided die. Points are complex numbers, and each edge is 1 long."""

import cmath
import math
from dataclasses import dataclass

_TOP, _BOTTOM = 1, 12
# Two rings of five faces, numbered so that opposite faces add up to 13.
_UPPER = (2, 10, 5, 7, 4)
_LOWER = tuple(13 - _UPPER[(i - 2) % 5] for i in range(5))

# Each face's neighbours, all listed in the same direction as seen from outside.
_NEIGHBOURS = {
    _TOP: _UPPER,
    _BOTTOM: _LOWER[::-1],
    **{
        _UPPER[i]: (_TOP, _UPPER[i - 1], _LOWER[i - 1], _LOWER[i], _UPPER[(i + 1) % 5])
        for i in range(5)
    },
    **{
        _LOWER[i]: (_BOTTOM, _LOWER[(i + 1) % 5], _UPPER[(i + 1) % 5], _UPPER[i], _LOWER[i - 1])
        for i in range(5)
    },
}
# The edges that are folded, not glued: two flowers, joined at one petal.
_HINGES = (
    *((_TOP, petal) for petal in _UPPER),
    (_UPPER[0], _LOWER[0]),
    (_LOWER[0], _BOTTOM),
    *((_BOTTOM, petal) for petal in _LOWER[1:]),
)
_TURN = cmath.rect(1, math.tau / 5)
# A tab's corners, along an edge from 0 to 1. It slopes less than the 36° gap between two petals.
_TAB = (0, 0.34 - 0.21j, 0.66 - 0.21j, 1)


@dataclass(frozen=True)
class Tab:
    face: int
    # The face that it is glued under.
    under: int
    corners: tuple[complex, ...]


@dataclass(frozen=True)
class Net:
    faces: dict[int, tuple[complex, ...]]
    tabs: tuple[Tab, ...]
    folds: tuple[tuple[complex, complex], ...]
    cuts: tuple[tuple[complex, ...], ...]


def unfold() -> Net:
    """The net, lying along the real axis."""
    faces = {_TOP: _pentagon(0, 1, first=0)}
    for placed, new in _HINGES:
        start, end = _edge(faces, placed, new)
        faces[new] = _pentagon(end, start, first=_NEIGHBOURS[new].index(placed))
    axis = sum(faces[_BOTTOM]) - sum(faces[_TOP])
    faces = {n: tuple(p * abs(axis) / axis for p in corners) for n, corners in faces.items()}

    folds = [_edge(faces, *hinge) for hinge in _HINGES]
    tabs, cuts = [], []
    for face, neighbours in _NEIGHBOURS.items():
        for other in neighbours:
            if (face, other) in _HINGES or (other, face) in _HINGES:
                continue
            start, end = _edge(faces, face, other)
            if _bears_tab(face, other):
                tabs.append(Tab(face, other, tuple(start + (end - start) * p for p in _TAB)))
                folds.append((start, end))
                cuts.append(tabs[-1].corners)
            else:
                cuts.append((start, end))
    return Net(faces, tuple(tabs), tuple(folds), tuple(cuts))


def _bears_tab(face: int, other: int) -> bool:
    """Each petal holds on to the next, and the upper bowl holds the lower."""
    return other == _NEIGHBOURS[face][1] or (face in _UPPER and other in _LOWER)


def _edge(faces: dict[int, tuple[complex, ...]], face: int, other: int) -> tuple[complex, complex]:
    side = _NEIGHBOURS[face].index(other)
    return faces[face][side], faces[face][(side + 1) % 5]


def _pentagon(start: complex, end: complex, first: int) -> tuple[complex, ...]:
    """The pentagon whose side number `first` runs from start to end."""
    corners = [start + sum((end - start) * _TURN**k for k in range(n)) for n in range(5)]
    return tuple(corners[(n - first) % 5] for n in range(5))
