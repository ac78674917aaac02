"""One image, with its strokes and its result."""

import csv
import io
import math
import numbers
import os
import threading
import time
import warnings
from collections.abc import Sequence
from typing import Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._arrays import Array
from ._axes import Axes, Spacing
from ._configuration import Backend, configure, new_session, settings_of, taking, whole_number
from ._settings import Settings

TEXT_COLUMNS = ("label_name", "unit")
WHOLE_COLUMNS = ("frame", "region", "label_id", "voxels", "box_")


def show(session: _core.Session, image: Array, axes: Axes, spacing: Spacing | None, tiled: bool) -> None:
    if axes.length("TZYX") > _core.MOST_VOXELS:
        raise ValueError(f"the shape {axes.shape} is too large for memory; give Model.predict a Dask array")
    is_picture = not tiled and axes.length("TZ") == 1 and axes.length("YX") <= _core.LARGEST_PICTURE
    has_alpha = axes.length("S") == 4
    if is_picture and not has_alpha and session.is_on_gpu() and _arrays.is_on_our_gpu(image):
        image = _arrays.for_gpu(image)
    else:
        image = _arrays.on_host(image, "the image")
    session.show_array(axes.pixels(image, spacing), tiled)


@taking(Settings)
class Segmentation:
    """An image or a volume that can be painted. Each result redoes only what an edit has outdated.

    Results have the image's axes without its channels, and are arrays of its library, on its device.
    Threads may share the object, and take turns. The parameters are those of `segment`; without strokes or
    axes, a last axis of up to 4 holds channels.
    """

    def __init__(
        self,
        image: Array,
        strokes: Array | None = None,
        *,
        axes: str | None = None,
        rgb: bool | None = None,
        spacing: Sequence[float] | float | None = None,
        unit: str = "unit",
        tiled: bool = False,
        backend: Backend = "auto",
        **settings: Unpack[Settings],
    ) -> None:
        image = _arrays.shaped(image)
        strokes = None if strokes is None else _arrays.label_ids(strokes)
        own = Axes.of(image, strokes, axes, rgb)
        session = new_session(backend, settings)
        show(session, image, own, Spacing.given(spacing, unit, own.letters), tiled)
        self._adopt(session, own, image)
        if strokes is not None:
            self.strokes = strokes

    def _adopt(self, session: _core.Session, axes: Axes, image: Array) -> None:
        self._session = session
        self._axes = axes
        self._example = _arrays.empty_like(image)
        self._lock = threading.RLock()

    @classmethod
    def _of(cls, session: _core.Session, axes: Axes, image: Array = None) -> Self:
        made = cls.__new__(cls)
        made._adopt(session, axes, image)
        return made

    def _result(self, slices: NDArray[Any]) -> Array:
        return _arrays.like(self._example, self._axes.from_slices(slices))

    @property
    def strokes(self) -> Array:
        """A copy of the strokes. Assign to it to replace them."""
        with self._lock:
            return self._result(self._session.strokes())

    @strokes.setter
    def strokes(self, strokes: Array) -> None:
        slices = self._axes.to_slices(_arrays.label_ids(strokes))
        with self._lock:
            self._session.set_strokes(slices)

    def paint(self, path: ArrayLike, label: int, diameter: float = 5) -> None:
        """Sweeps a round brush through one point or several, within one slice. Label 0 erases.

        A point is an index into the strokes, such as (y, x) or (z, y, x). It may lie beyond the slice's edge.
        """
        letters = self._axes.spatial
        points = np.atleast_2d(np.asarray(path, float))
        if points.shape[1:] != (len(letters),) or points.size == 0 or not np.all(np.abs(points) < 1e9):
            raise ValueError(f"a path is one or more points, each with a finite number for each of {letters}")
        if not isinstance(diameter, numbers.Real) or not 0 < float(diameter) < math.inf:
            raise ValueError(f"the diameter is {diameter}, but must be positive")
        along = dict(zip(letters, points.T.tolist(), strict=True))
        index = 0
        for letter in "TZ":
            places = set(along.get(letter, [0]))
            length = self._axes.length(letter)
            if len(places) > 1 or not places <= set(range(length)):
                raise ValueError(f"a path must keep to one {letter}, from 0 to {length - 1}")
            index = index * length + int(places.pop())
        label = whole_number("the label", label, 0, 255)
        with self._lock:
            self._session.paint(list(zip(along["X"], along["Y"], strict=True)), index, diameter, label)

    @property
    def settings(self) -> Settings:
        """A copy of them all."""
        with self._lock:
            return settings_of(self._session)

    def configure(self, **settings: Unpack[Settings]) -> None:
        """Changes those that are given."""
        with self._lock:
            configure(self._session, settings)

    @property
    def backend(self) -> Literal["cpu", "cuda"]:
        """Where the work is done."""
        with self._lock:
            return "cuda" if self._session.is_on_gpu() else "cpu"

    @property
    def notice(self) -> str:
        """Why "auto" has come to use the CPU; otherwise empty."""
        with self._lock:
            return self._session.notice()

    def step(self, seconds: float = 0.03) -> bool:
        """Works for about that long, and returns whether any work is left.

        The step that first runs the encoders on an image takes longer.
        """
        end = time.monotonic() + seconds
        with self._lock:
            while (is_busy := self._session.step()) and time.monotonic() < end:
                pass
        return is_busy

    def preview(self) -> Array:
        """The labels as far as `step` has come, with 0 where there are none yet."""
        with self._lock:
            return self._result(self._session.preview())

    def labels(self) -> Array:
        """The settled label of every pixel, as uint8."""
        with self._lock:
            if self._axes.spatial == "YX" and _arrays.is_on_our_gpu(self._example):
                target = _arrays.empty_like(self._example, self._axes.label_shape)
                if self._session.copy_labels_on_gpu(target):
                    return target
            return self._result(self._session.labels())

    def probabilities(self) -> dict[int, Array]:
        """Each label's share of every pixel, as float32. They sum to 1, and its own label leads."""
        with self._lock:
            ids, shares = self._session.probabilities()
        return {id: self._result(share) for id, share in zip(ids, shares, strict=True)}

    def objects(self) -> Array:
        """The 32-bit id of each pixel's object, or 0. See the settings from `background` on."""
        with self._lock:
            return self._result(self._session.objects())

    def table(self) -> dict[str, NDArray[Any]]:
        """The objects' measurements, in the columns of the command's CSV; `region` is the id.

        `pandas.DataFrame` takes it as it is. Without a spacing, a picture has no calibrated columns.
        """
        with self._lock:
            header, *rows = csv.reader(io.StringIO(self._session.table().decode(), newline=""))
            names = {id: name for id, name, _ in self._session.label_list()}
            spacing = Spacing.of(self._session)
        table = {
            name: np.array([row[place] for row in rows], float)
            for place, name in enumerate(header)
            if name not in ("image", *TEXT_COLUMNS) and (spacing or not name.startswith("calibrated"))
        }
        table |= {
            name: column.astype(int) for name, column in table.items() if name.startswith(WHOLE_COLUMNS)
        }
        table["touches_edge"] = table["touches_edge"].astype(bool)
        # The file's own are guarded against spreadsheets.
        table["label_name"] = np.array([names[id] for id in table["label_id"]], str)
        if spacing:
            table["unit"] = np.full(len(rows), spacing.unit)
        return {name: table[name] for name in header if name in table}

    def export(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes the result as `daub segment -o` does, in the format of that name or of the extension."""
        with self._lock:
            notes = self._session.export(path, format)
        for note in notes:
            warnings.warn(note, stacklevel=2)


@taking(Settings)
def segment(
    image: Array,
    strokes: Array,
    *,
    axes: str | None = None,
    rgb: bool | None = None,
    spacing: Sequence[float] | float | None = None,
    unit: str = "unit",
    tiled: bool = False,
    backend: Backend = "auto",
    **settings: Unpack[Settings],
) -> Array:
    """Returns a label for every pixel, as uint8 of the strokes' shape, in the image's library and device.

    Parameters
    ----------
    image : array
        Of bool, integers or real numbers, with any strides. NaN marks a pixel without a value.
    strokes : array
        A label from 1 to 255 for each painted pixel, and 0 for the others.
    axes : str, optional
        The image's, from T, Z, C, Y and X. By default the strokes are YX, ZYX or TZYX, and the channels are
        the axis that they lack.
    rgb : bool, optional
        Whether the channels are red, green, blue and perhaps alpha. By default three are, and four that come
        last and look like it.
    spacing : float or sequence of float, optional
        The sides of a pixel or voxel, in the order of the axes Z, Y and X.
    unit : str
        That of the spacing.
    tiled : bool
        Solve a picture as a slide is solved. One of over 64 megapixels always is.
    backend : {"auto", "cpu", "cuda"}
        "auto" uses an NVIDIA GPU if there is one.
    """
    return Segmentation(
        image,
        strokes,
        axes=axes,
        rgb=rgb,
        spacing=spacing,
        unit=unit,
        tiled=tiled,
        backend=backend,
        **settings,
    ).labels()
