"""The window's .daub files."""

import io
import itertools
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _core
from ._arrays import Array
from ._axes import Axes, Spacing
from ._configuration import Backend, configure, new_session, settings_of, taking, whole_number
from ._segmentation import Segmentation
from ._settings import Settings


class Label(NamedTuple):
    name: str
    colour: tuple[int, int, int]
    """Red, green and blue, from 0 to 255."""


@taking(Settings)
class Project:
    """Images with their strokes, labels and settings. Saving keeps all else that the window has put in it.

    Images are chosen by their index. Their arrays have those of the axes T, Z, Y, X and channels that are
    longer than 1, in that order.
    """

    def __init__(self, **settings: Unpack[Settings]) -> None:
        self._session = new_session("cpu", settings)
        self._lock = threading.RLock()

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """Images that have moved are looked for in and below the project's folder."""
        project = cls(encoders="none")
        project._session.open(path)
        return project

    def save(self, path: str | os.PathLike[str]) -> None:
        """If it fails, an earlier file stays whole."""
        with self._lock:
            if not len(self):
                raise ValueError("the project has no images")
            self._session.save(path)

    def __len__(self) -> int:
        return len(self.paths)

    @property
    def paths(self) -> list[Path]:
        """Each image's file, or only a name if the project holds its pixels."""
        with self._lock:
            return self._session.paths()

    @property
    def current(self) -> int:
        """The image that was open last in the window."""
        return self._session.current()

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
    def labels(self) -> dict[int, Label]:
        """By id. A label is added when it is first painted."""
        with self._lock:
            return {id: Label(name, colour) for id, name, colour in self._session.label_list()}

    def set_label(self, id: int, name: str | None = None, colour: Sequence[int] | None = None) -> None:
        """Changes what is given."""
        with self._lock:
            if id not in self.labels:
                raise ValueError(f"there is no label {id}; paint it first")
            before = self.labels[id]
            name = before.name if name is None else str(name)
            parts = [
                whole_number("a part of the colour", part, 0, 255)
                for part in (before.colour if colour is None else colour)
            ]
            if len(parts) != 3 or not name:
                raise ValueError("a label needs a name, and a colour of red, green and blue")
            if not self._session.change_label(id, name, (parts[0], parts[1], parts[2])):
                raise ValueError(f"another label is called {name!r}")

    def add(
        self,
        image: Array | str | os.PathLike[str],
        strokes: Array | None = None,
        *,
        axes: str | None = None,
        rgb: bool | None = None,
        spacing: Sequence[float] | float | None = None,
        unit: str = "unit",
    ) -> int:
        """Adds a file by its path, or a copy of an array, and returns its index.

        The other parameters are those of `segment`, but for a file they have the project's order.
        """
        strokes = None if strokes is None else _arrays.label_ids(strokes)
        with self._lock:
            if isinstance(image, str | os.PathLike):
                given = Spacing.given(spacing, unit, "YX" if np.size(np.asarray(spacing)) == 2 else "ZYX")
                self._session.add_file(image, axes or "", (given.sides, given.unit) if given else None)
                own = Axes.shown_in(self._session)
            else:
                image = _arrays.on_host(image, "the image")
                own = Axes.of(image, strokes, axes, rgb)
                self._embed(image, own, Spacing.given(spacing, unit, own.letters))
            try:
                if rgb is not None and rgb != ("S" in own.letters):
                    raise ValueError(
                        f"the file says whether it is in colour; for rgb={rgb}, pass it as an array"
                    )
                if strokes is not None:
                    self._session.set_strokes(own.to_slices(strokes))
            except ValueError:
                self._session.drop_last()
                raise
            return len(self) - 1

    def _embed(self, image: NDArray[Any], axes: Axes, spacing: Spacing | None) -> None:
        file = io.BytesIO()
        np.save(file, np.ascontiguousarray(image))
        taken = self.paths
        name = next(
            name for n in itertools.count(len(taken)) if (name := Path(f"image-{n}.npy")) not in taken
        )
        self._session.add_npy(
            name, file.getvalue(), axes.letters, (spacing.sides, spacing.unit) if spacing else None
        )

    def _show(self, session: _core.Session, index: int) -> Axes:
        count = len(self)
        session.show(whole_number("the image's index", index, -count, count - 1) % count)
        return Axes.shown_in(session)

    def axes(self, index: int) -> str:
        """Such as "ZYX". Channels are S if they are red, green and blue, and otherwise C."""
        with self._lock:
            return self._show(self._session, index).letters

    def spacing(self, index: int) -> tuple[tuple[float, ...], str] | None:
        """The sides along any Z, Y and X, with their unit, if they are known."""
        with self._lock:
            axes = self._show(self._session, index)
            own = Spacing.of(self._session)
        return (own.sides[2 if "Z" in axes.letters else 1 :: -1], own.unit) if own else None

    def image(self, index: int) -> NDArray[Any]:
        """The pixels, upright and without alpha: uint8 or uint16 if stored so, and otherwise float32."""
        with self._lock:
            axes = self._show(self._session, index)
            scale = self._session.full_scale()
            samples = np.stack(
                [np.moveaxis(self._session.samples(t), 0, -1) for t in range(axes.length("T"))]
            )
        stored = samples.reshape(axes.shape) * np.float32(scale)
        whole = {255: np.uint8, 65535: np.uint16}.get(int(scale))
        return np.rint(stored).astype(whole) if whole else stored

    def strokes(self, index: int) -> NDArray[np.uint8]:
        """A copy."""
        with self._lock:
            return self._show(self._session, index).from_slices(self._session.strokes())

    def set_strokes(self, index: int, strokes: Array) -> None:
        """As in the window, changing them takes up an image that was marked as done."""
        with self._lock:
            self._session.set_strokes(self._show(self._session, index).to_slices(_arrays.label_ids(strokes)))

    def segmentation(self, index: int, *, backend: Backend = "auto") -> Segmentation:
        """One image with the result that the window gives it. Painting on it leaves the project alone."""
        session = self._copy(backend)
        return Segmentation._of(session, self._show(session, index))

    def _copy(self, backend: Backend) -> _core.Session:
        session = _core.Session(str(backend))
        with self._lock:
            session.copy_project(self._session)
        return session
