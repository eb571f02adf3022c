"""Folds the net in three dimensions, knowing only what is drawn on the paper."""

import itertools
import math

import numpy as np
import pytest

from sleighbell.display.printables.net import unfold

NET = unfold()
# The angle between the normals of two neighbouring faces of a dodecahedron.
BEND = math.atan(2)


def same(a, b):
    return abs(a - b) < 1e-9


def folded():
    """For each face, a function from the paper to space."""
    placed = {1: lambda p: np.array([p.real, p.imag, 0.0])}
    while len(placed) < 12:
        face, new, hinge = next(
            (face, new, hinge)
            for face, new, hinge in itertools.product(placed, NET.faces, NET.folds)
            if new not in placed
            and all(any(same(e, c) for c in NET.faces[f]) for e in hinge for f in (face, new))
        )
        placed[new] = bent(placed[face], *hinge, towards=sum(NET.faces[new]) / 5)
    return placed


def bent(flat, start, end, towards):
    along = end - start
    across = along * 1j * math.copysign(1, ((towards - start) / along).imag)
    origin = flat(start)
    normal = np.cross(flat(start + 1) - origin, flat(start + 1j) - origin)
    turned = (flat(start + across) - origin) * math.cos(BEND) - normal * math.sin(BEND)
    hinge = flat(end) - origin
    return lambda p: (
        origin + hinge * ((p - start) / along).real + turned * ((p - start) / across).real
    )


def corners(face, points=None):
    return {tuple(np.round(FOLDED[face](p), 6) + 0.0) for p in points or NET.faces[face]}


FOLDED = folded()


def test_the_net_closes_with_three_faces_at_each_of_twenty_corners():
    meetings = [corner for face in NET.faces for corner in corners(face)]
    assert sorted(meetings.count(corner) for corner in set(meetings)) == [3] * 20


def test_opposite_faces_add_up_to_thirteen():
    centres = {face: FOLDED[face](sum(NET.faces[face]) / 5) for face in NET.faces}
    middle = sum(centres.values()) / 12
    for face in NET.faces:
        assert centres[face] + centres[13 - face] == pytest.approx(2 * middle)


def test_each_seam_has_one_tab_and_it_names_the_face_that_it_meets():
    seams = [corners(tab.face, (tab.corners[0], tab.corners[-1])) for tab in NET.tabs]
    assert len(seams) == len(set(map(frozenset, seams))) == 30 - 11
    for tab, seam in zip(NET.tabs, seams, strict=True):
        assert tab.under != tab.face
        assert seam <= corners(tab.under)


def test_no_face_or_tab_overlaps_another():
    shapes = [*NET.faces.values(), *(tab.corners for tab in NET.tabs)]
    for one, other in itertools.combinations(shapes, 2):
        sides = [shape[n] - shape[n - 1] for shape in (one, other) for n in range(len(shape))]
        shadows = [[[(p / side).imag for p in shape] for shape in (one, other)] for side in sides]
        assert any(max(a) < min(b) + 1e-9 or max(b) < min(a) + 1e-9 for a, b in shadows)
