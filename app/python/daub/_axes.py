"""What an array's axes mean, and how they map onto the engine's order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Array

Shape: TypeAlias = tuple[int, ...]
ORDER = "TZYX"
MOST_LIKELY_CHANNELS = 8
"""A longer axis before Y and X may as well hold slices."""


@dataclass(frozen=True)
class Spacing:
    sides: tuple[float, float, float]
    """Along x, y and z."""
    unit: str

    @staticmethod
    def given(sides: Sequence[float] | float | None, unit: str, letters: str) -> "Spacing | None":
        """From one length, or one for each of the letters Z, Y and X, in their order."""
        if sides is None:
            return None
        letters = "".join(letter for letter in letters if letter in "ZYX")
        lengths = np.asarray(sides, float)
        if lengths.shape not in ((), (len(letters),)) or not np.all(np.isfinite(lengths) & (lengths > 0)):
            raise ValueError(f"the spacing is {sides}, but must be a positive length for each of {letters}")
        along = dict(zip(letters, np.broadcast_to(lengths, len(letters)).tolist(), strict=True))
        return Spacing((along["X"], along["Y"], along.get("Z", along["X"])), str(unit or "unit"))

    @staticmethod
    def of(session: _core.Session) -> "Spacing | None":
        own = session.spacing()
        return Spacing((own[0][0], own[0][1], own[0][2]), own[1]) if own else None


@dataclass(frozen=True)
class Axes:
    letters: str
    """One for each of the image's. Its channels are S if they are colours, and otherwise C."""
    shape: Shape

    @staticmethod
    def named(letters: str, shape: Shape, rgb: bool | None) -> "Axes":
        plain = str(letters).upper().replace("S", "C")
        if not {"Y", "X"} <= set(plain) <= set("TZCYX") or len(set(plain)) != len(plain):
            raise ValueError(f"axes are Y and X with any of T, Z and C, such as ZYX, not {letters!r}")
        if len(plain) != len(shape):
            raise ValueError(f"the axes {letters} do not suit the image's shape, {shape}")
        if 0 in shape:
            raise ValueError(f"the image's shape is {shape}, so it is empty")
        channels = shape[plain.index("C")] if "C" in plain else 1
        if rgb and channels not in (3, 4):
            raise ValueError(f"a colour image has 3 or 4 channels, not {channels}")
        if rgb is None:
            rgb = channels == 3 or (channels == 4 and plain.endswith("C"))
        return Axes(plain.replace("C", "S") if rgb else plain, shape)

    @staticmethod
    def of(image: Array, strokes: Array | None, letters: str | None, rgb: bool | None) -> "Axes":
        shape = tuple(image.shape)
        if letters is None:
            letters = (
                _likely_letters(shape) if strokes is None else _letters_between(shape, tuple(strokes.shape))
            )
        return Axes.named(letters, shape, rgb)

    @staticmethod
    def shown_in(session: _core.Session) -> "Axes":
        """Those of a project's image: the engine's order, without axes of length 1."""
        lengths = zip(ORDER + ("S" if session.is_colour() else "C"), session.shape(), strict=True)
        kept = {letter: length for letter, length in lengths if length > 1 or letter in "YX"}
        return Axes("".join(kept), tuple(kept.values()))

    def length(self, letters: str) -> int:
        """The product of those axes' lengths."""
        return math.prod(n for letter, n in zip(self.letters, self.shape, strict=True) if letter in letters)

    @property
    def spatial(self) -> str:
        return self.letters.replace("C", "").replace("S", "")

    @property
    def label_shape(self) -> Shape:
        return tuple(map(self.length, self.spatial))

    def without(self, letter: str) -> "Axes":
        kept = self.letters.replace(letter, "")
        return Axes(kept, tuple(map(self.length, kept)))

    def pixels(self, array: Array, spacing: Spacing | None) -> _core.Pixels:
        return _core.Pixels(
            array, self.letters, spacing.sides if spacing else None, spacing.unit if spacing else ""
        )

    def to_slices(self, labels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """As (slices, height, width)."""
        if labels.shape != self.label_shape:
            raise ValueError(f"the strokes' shape is {labels.shape}, but the image needs {self.label_shape}")
        ordered = labels.transpose([self.spatial.index(letter) for letter in ORDER if letter in self.letters])
        return np.ascontiguousarray(ordered).reshape(-1, self.length("Y"), self.length("X"))

    def from_slices(self, values: NDArray[Any]) -> NDArray[Any]:
        ordered = [letter for letter in ORDER if letter in self.letters]
        return values.reshape([self.length(letter) for letter in ordered]).transpose(
            [ordered.index(letter) for letter in self.spatial]
        )


def _spatial_letters(count: int, shape: Shape) -> str:
    if not 2 <= count <= len(ORDER):
        raise ValueError(f"the shape is {shape}, but must have 2, 3 or 4 axes beside any channels")
    return ORDER[-count:]


def _likely_letters(shape: Shape) -> str:
    has_channels = len(shape) > 2 and shape[-1] <= 4
    if len(shape) > 2 and not has_channels and shape[0] <= 4:
        raise ValueError(
            f"the shape {shape} may begin with channels or with slices; give axes, such as 'CYX'"
        )
    return _spatial_letters(len(shape) - has_channels, shape) + "C" * has_channels


def _letters_between(image: Shape, strokes: Shape) -> str:
    """The channels are the axis that the strokes lack."""
    spatial = _spatial_letters(len(strokes), strokes)
    if image == strokes:
        if len(image) == 3 and image[-1] in (3, 4):
            raise ValueError(
                f"the strokes' shape is {strokes}, like a colour picture's, but they must be label ids "
                "with no channels; for a volume, give axes='ZYX'"
            )
        return spatial
    places = [place for place in range(len(image)) if image[:place] + image[place + 1 :] == strokes]
    if not places:
        raise ValueError(f"the strokes' shape is {strokes}, but the image's is {image}")
    if len(places) > 1 and image[places[0]] > 1:
        raise ValueError(f"several axes of the shape {image} could hold channels; give axes, such as 'YXC'")
    place = places[0]
    if place != len(strokes) and image[place] > MOST_LIKELY_CHANNELS:
        raise ValueError(
            f"the strokes' shape is {strokes}, but the image's is {image}; give strokes for every slice, or "
            f"axes='{spatial[:place]}C{spatial[place:]}' if those are channels"
        )
    return f"{spatial[:place]}C{spatial[place:]}"
