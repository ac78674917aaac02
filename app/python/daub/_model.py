"""Learns from painted images, and labels others."""

import hashlib
import os
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple, Self, Unpack

import numpy as np

from . import _arrays, _core
from ._arrays import Array
from ._axes import MOST_LIKELY_CHANNELS, ORDER, Axes, Shape, Spacing
from ._configuration import Backend, configure, settings_of, taking
from ._project import Label, Project
from ._segmentation import Segmentation, show
from ._settings import Settings


class Teachers(NamedTuple):
    """What the painted images were like."""

    spatial: str
    channels: int
    is_colour: bool
    spacing: Spacing | None
    has_pictures: bool


@taking(Settings)
class Model:
    """What the labels look like, learnt from strokes. It never changes, and threads may share it.

    `images` and `strokes` are one array each, or lists of them. An image may also be a path. The other
    parameters are those of `segment`, and hold for all.

    It pickles as a project with its painted pictures and arrays, and learns from those again when it is first
    used. Files of volumes and slides stay where they are, and must be there then.
    """

    _known: Teachers | None

    def __init__(
        self,
        images: Array | Sequence[Array],
        strokes: Array | Sequence[Array],
        *,
        axes: str | None = None,
        rgb: bool | None = None,
        spacing: Sequence[float] | float | None = None,
        unit: str = "unit",
        backend: Backend = "auto",
        **settings: Unpack[Settings],
    ) -> None:
        images, strokes = (
            [*given] if isinstance(given, list | tuple) else [given] for given in (images, strokes)
        )
        if len(images) != len(strokes):
            raise ValueError(f"there are {len(images)} images, but strokes for {len(strokes)}")
        project = Project(**settings)
        for image, painted in zip(images, strokes, strict=True):
            project.add(image, painted, axes=axes, rgb=rgb, spacing=spacing, unit=unit)
        self._learn(project._copy(backend), backend)

    @classmethod
    def load(
        cls,
        project: Project | str | os.PathLike[str],
        *,
        backend: Backend = "auto",
        **settings: Unpack[Settings],
    ) -> Self:
        """Learns from a project, as `daub segment --model` does. Settings that are given replace its own."""
        session = (project if isinstance(project, Project) else Project.open(project))._copy(backend)
        configure(session, settings)
        model = cls.__new__(cls)
        model._learn(session, backend)
        return model

    def _learn(self, session: _core.Session, backend: Backend) -> None:
        self.__setstate__({"project": session.encode_portably(), "backend": backend})
        self._whole_project = session
        if not self._session.learn():
            raise ValueError("a model needs strokes of two labels")

    @property
    def _teachers(self) -> Teachers:
        with self._lock:
            if self._known is None:
                session = self._fork()
                painted = [index for index in range(len(session.paths())) if session.painted(index)]
                volumes = list(filter(session.is_painted_volume, painted))
                session.show((volumes or painted)[0])
                axes = Axes.shown_in(session)
                self._known = Teachers(
                    axes.spatial,
                    axes.length("CS"),
                    session.is_colour(),
                    Spacing.of(session),
                    volumes != painted,
                )
            return self._known

    def _fork(self) -> _core.Session:
        session = _core.Session(str(self._backend))
        with self._lock:
            session.copy_project(self._session)
        return session

    def _blocks(self, outline: _core.Pixels) -> _core.Blocks:
        with self._lock:
            return _core.Blocks(self._session, outline)

    def __getstate__(self) -> dict[str, Any]:
        return {"project": self._encoded, "backend": self._backend}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._encoded: bytes = state["project"]
        self._backend: Backend = state["backend"]
        self._session = self._whole_project = _core.Session(str(self._backend))
        self._session.decode(self._encoded)
        self._lock = threading.RLock()
        self._known = None

    def __dask_tokenize__(self) -> tuple[str, str]:
        return hashlib.sha256(self._encoded).hexdigest(), self._backend

    @property
    def settings(self) -> Settings:
        """A copy of them all."""
        return settings_of(self._session)

    @property
    def labels(self) -> dict[int, Label]:
        """By id."""
        return {id: Label(name, colour) for id, name, colour in self._session.label_list()}

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a project, which `load`, the window and the command read."""
        with self._lock:
            self._whole_project.save(path)

    def _likely_letters(self, shape: Shape) -> str:
        spatial, channels = self._teachers.spatial, self._teachers.channels
        extra = len(shape) - len(spatial)
        # A model of pictures takes grey, colour and alpha for one another where it can.
        last = (channels, 1, 3, 4) if spatial == "YX" else (channels,)
        if extra > 0 and shape[-1] in last:
            letters = spatial + "C"
        elif extra > 0 and channels > 1 and shape[-len(spatial) - 1] == channels:
            letters = "C" + spatial
        elif extra > 0 and channels > 1 and shape[-3] == channels:
            letters = spatial[:-2] + "CYX"
        elif extra > 0 and (channels > 1 or shape[-1] <= MOST_LIKELY_CHANNELS):
            raise ValueError(
                f"the model has {channels} channel{'s' * (channels > 1)}, but the image's shape is {shape}"
            )
        else:
            letters = spatial
        free = [letter for letter in ORDER if letter not in spatial]
        leading = len(shape) - len(letters)
        if not 0 <= leading <= len(free):
            raise ValueError(
                f"the image's shape is {shape}, but the model was learnt from images with the axes {spatial}"
            )
        return "".join(free[len(free) - leading :]) + letters

    def _meaning(
        self, image: Array, axes: str | None, spacing: Sequence[float] | float | None, unit: str
    ) -> tuple[Axes, Spacing | None]:
        shape = tuple(image.shape)
        is_measured = self._teachers.channels > 1 and not self._teachers.is_colour
        own = Axes.named(axes or self._likely_letters(shape), shape, False if is_measured else None)
        if "Z" in self._teachers.spatial and own.length("Z") == 1:
            raise ValueError("the model was learnt from volumes, and the image has only one slice")
        return own, Spacing.given(spacing, unit, own.letters) or self._teachers.spacing

    def _takes_apart(self, axes: Axes) -> bool:
        """Whether it is a stack of pictures, which have nothing to do with each other."""
        return self._teachers.spatial == "YX" and len(axes.spatial) > 2

    def _apply(self, image: Array, axes: Axes, spacing: Spacing | None, tiled: bool) -> Segmentation:
        session = self._fork()
        show(session, image, axes, spacing, tiled or not self._teachers.has_pictures)
        with self._lock:
            session.remember_lessons_of(self._session)
            if not session.learn():
                raise ValueError(
                    "a volume needs a model that was learnt from volumes; `predict` takes its slices"
                )
            self._session.remember_lessons_of(session)
        return Segmentation._of(session, axes, image)

    def _predict(self, image: Array, axes: Axes, spacing: Spacing | None, tiled: bool) -> Array:
        if not self._takes_apart(axes):
            return self._apply(image, axes, spacing, tiled).labels()
        labels = _arrays.empty_like(image, axes.label_shape)
        letter = axes.spatial.replace("Y", "").replace("X", "")[0]
        for index in range(axes.length(letter)):
            part = image[(*np.s_[:,] * axes.letters.index(letter), index)]
            place = (*np.s_[:,] * axes.spatial.index(letter), index)
            labels[place] = self._predict(part, axes.without(letter), spacing, tiled)
        return labels

    def apply(
        self,
        image: Array,
        *,
        axes: str | None = None,
        spacing: Sequence[float] | float | None = None,
        unit: str = "unit",
        tiled: bool = False,
    ) -> Segmentation:
        """The image under this model, for its probabilities and objects, or to correct it by painting.

        The parameters are those of `predict`.
        """
        image = _arrays.shaped(image)
        return self._apply(image, *self._meaning(image, axes, spacing, unit), tiled)

    def predict(
        self,
        image: Array,
        *,
        axes: str | None = None,
        spacing: Sequence[float] | float | None = None,
        unit: str = "unit",
        tiled: bool = False,
    ) -> Array:
        """Returns a label for every pixel, as uint8. A Dask array gives a lazy one with the same chunks.

        The parameters are those of `segment`, but the axes and the spacing are those of the painted images
        unless they are given. A model of pictures takes a stack one picture at a time.
        """
        image = _arrays.shaped(image)
        if _arrays.belongs_to(image, "dask.array", "Array"):
            from ._lazy import predict_lazily, require_known_shape

            require_known_shape(image)
            return predict_lazily(self, image, *self._meaning(image, axes, spacing, unit), tiled)
        return self._predict(image, *self._meaning(image, axes, spacing, unit), tiled)
