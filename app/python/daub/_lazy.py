"""Builds the Dask graph of a prediction."""

import itertools
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import dask
import dask.array as da
import numpy as np
from dask.array.overlap import ensure_minimum_chunksize, overlap
from numpy.typing import NDArray

from . import _arrays, _core
from ._arrays import Array
from ._axes import ORDER, Axes, Spacing

if TYPE_CHECKING:
    from ._model import Model


def require_known_shape(image: Array) -> None:
    if any(map(math.isnan, image.shape)):
        raise ValueError("the image's shape is unknown; call its compute_chunk_sizes() first")


def predict_lazily(model: "Model", image: Array, axes: Axes, spacing: Spacing | None, tiled: bool) -> Array:
    """Works on the axes T, Z, Y, X and channels, and gives the labels the image's own order and chunks."""
    chunks = [image.chunks[axes.letters.index(letter)] for letter in axes.spatial]
    letters = ORDER + ("S" if "S" in axes.letters else "C")
    whole = Axes(letters, tuple(map(axes.length, letters)))
    image = image.astype(_arrays.sample_type(image.dtype, "the image"))
    image = image.transpose([axes.letters.index(letter) for letter in letters if letter in axes.letters])
    image = image[tuple(np.s_[:] if letter in axes.letters else None for letter in letters)]
    # One key, so that each worker receives the model once, and learns once.
    shared = dask.delayed(model, name=f"daub-model-{dask.base.tokenize(model)}", traverse=False)

    teachers = model._teachers
    if teachers.spatial != "YX" and (whole.length("TZ") > 1 or not teachers.has_pictures):
        labels = _in_blocks(model, shared, image, Outline(whole, image.dtype, spacing))
    elif tiled or not teachers.has_pictures or whole.length("YX") > _core.LARGEST_PICTURE:
        one = Outline(Axes(letters, (1, 1, *whole.shape[2:])), image.dtype, spacing)
        slices = [
            [image[t : t + 1, z : z + 1] for z in range(whole.length("Z"))] for t in range(whole.length("T"))
        ]
        frames = [
            da.concatenate([_in_blocks(model, shared, part, one) for part in frame], 1) for frame in slices
        ]
        labels = da.concatenate(frames)
    else:
        # The model of pictures judges each as a whole, so no overlap would be right.
        pictures = image.rechunk({0: 1, 1: 1, 2: -1, 3: -1, 4: -1})
        labels = da.map_blocks(
            _picture_labels,
            pictures,
            shared,
            whole.without("T").without("Z"),
            spacing,
            drop_axis=4,
            meta=np.empty((0,) * 4, np.uint8),
        )
    labels = labels[tuple(np.s_[:] if letter in axes.letters else 0 for letter in ORDER)]
    ordered = [letter for letter in ORDER if letter in axes.letters]
    return labels.transpose([ordered.index(letter) for letter in axes.spatial]).rechunk(chunks)


def _picture_labels(block: Array, model: "Model", axes: Axes, spacing: Spacing | None) -> Array:
    return model._apply(_arrays.on_host(block[0, 0], "the image"), axes, spacing, False).labels()[None, None]


@dataclass(frozen=True)
class Outline:
    """A volume without its samples."""

    axes: Axes
    dtype: np.dtype[Any]
    spacing: Spacing | None

    def blocks(self, model: "Model") -> _core.Blocks:
        return model._blocks(self.pixels(np.broadcast_to(np.zeros((), self.dtype), self.axes.shape)))

    def pixels(self, part: Array) -> _core.Pixels:
        return self.axes.pixels(_arrays.on_host(part, "the image"), self.spacing)


def _in_blocks(model: "Model", shared: Any, image: Array, outline: Outline) -> Array:
    plan = outline.blocks(model)
    boxes = plan.surveyed()
    parts = [image[(np.s_[t : t + 1], *map(slice, begin, end))] for t, begin, end in boxes]
    survey = dask.delayed(_survey, pure=True)(shared, outline, parts)

    depth = dict.fromkeys(range(5), 0)
    chunks = [image.chunks[0], (), (), (), image.shape[4:]]
    for axis, reach in enumerate(plan.overlap(), 1):
        # In smaller blocks, most of the work would go on the overlap.
        least = min(2 * reach, image.shape[axis])
        chunks[axis] = ensure_minimum_chunksize(least, image.chunks[axis])
        depth[axis] = reach if len(chunks[axis]) > 1 else 0
    edges = tuple((0, *itertools.accumulate(lengths)) for lengths in chunks[:4])
    return da.map_blocks(
        _block_labels,
        overlap(image.rechunk(chunks), depth, "none"),
        shared,
        survey,
        outline,
        edges,
        drop_axis=4,
        chunks=chunks[:4],
        meta=np.empty((0,) * 4, np.uint8),
    )


def _survey(model: "Model", outline: Outline, parts: list[Array]) -> Any:
    plan = outline.blocks(model)
    corners = [(t, *begin) for t, begin, _ in plan.surveyed()]
    return plan.survey(list(zip(corners, map(outline.pixels, parts), strict=True)))


def _block_labels(
    block: Array,
    model: "Model",
    survey: Any,
    outline: Outline,
    edges: tuple[tuple[int, ...], ...],
    block_id: tuple[int, ...] = (),
) -> NDArray[np.uint8]:
    plan = outline.blocks(model)
    first, *begin = (along[index] for along, index in zip(edges, block_id, strict=True))
    _, *end = (along[index + 1] for along, index in zip(edges, block_id, strict=True))
    corner = [max(start - reach, 0) for start, reach in zip(begin, plan.overlap(), strict=True)]
    return np.stack(
        [
            plan.labels(survey, (t, *corner), outline.pixels(frame[None]), begin, end)
            for t, frame in enumerate(block, first)
        ]
    )
