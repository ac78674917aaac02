"""Painted training pictures, some with other pictures that teach them."""

from dataclasses import dataclass

import numpy as np

from .chance import Array, Chance
from .drawings import drawing
from .photos import Photos
from .specimens import Specimen
from .strokes import first_strokes, recorded_strokes


@dataclass
class Painting:
    picture: Array  # [y, x, channel], in bytes
    strokes: Array
    truth: Array


@dataclass
class Case:
    painting: Painting
    teachers: list[Painting]
    is_photo: bool = False

    def labels(self) -> Array:
        ids = np.unique(
            [
                np.bincount(each.strokes.ravel(), minlength=256).astype(bool) * np.arange(256)
                for each in (self.painting, *self.teachers)
            ]
        )
        return np.asarray(ids[ids > 0])


def painting_of(series: int, own: Chance, photos: Photos, is_photo: bool, is_alone: bool) -> Painting:
    if is_photo:
        picture, truth, lines = photos.scene(series, own)
        strokes = (
            recorded_strokes(lines, truth, own)
            if own.happens(0.6)
            else first_strokes(truth, own, (0.6, 1.2, 1.4), 0.25)
        )
        return Painting(picture, strokes, truth)
    if Chance(series, 7).happens(0.14):
        picture, truth = drawing(series, own, is_alone)
        return Painting(picture, first_strokes(truth, own, (1, 0.8, 0.2), 0.35), truth)
    specimen = Specimen(series, own, photos.pictures)
    return Painting(
        specimen.picture, first_strokes(specimen.truth, own, (1, 0.3, 0.03), 0.25), specimen.truth
    )


def make_case(seed: int, photos: Photos) -> Case | None:
    """None if fewer than two labels came out."""
    own = Chance(seed, 9)
    is_photo = own.happens(0.48)
    count = own.whole(1, 2) if own.happens(0.06 if is_photo else 0.3) else 0
    painting, *teachers = (painting_of(seed, own, photos, is_photo, count == 0) for _ in range(1 + count))
    if teachers:
        painting.strokes[:] = 0
    case = Case(painting, teachers, is_photo)
    painting.truth = painting.truth * np.isin(painting.truth, case.labels())
    is_whole = all(each.strokes.any() for each in teachers) and painting.truth.astype(bool).mean() > 0.7
    # The engine takes a picture whose channels are equal for a grey one.
    are_alike = len({bool(np.ptp(each.picture, 2).any()) for each in (painting, *teachers)}) == 1
    return case if is_whole and are_alike and len(case.labels()) >= 2 else None
