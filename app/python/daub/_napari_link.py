"""What ties napari's layers of strokes and results to a segmentation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._segmentation import Segmentation

KEY = "daub"
"""Of the Link in the metadata of both layers."""


@dataclass(eq=False)
class Link:
    """A duplicate of a layer has its metadata too, so the layers are known by name and then by identity."""

    segmentation: Segmentation
    axes: str
    strokes_name: str
    result_name: str
    images: list[Any] = field(default_factory=list)
    """Empty for a project, which has its own pixels."""
    strokes: Any = None
    result: Any = None
    is_settled: bool = False

    def find_layers(self, layers: Any) -> None:
        # napari numbers a name that is taken.
        own = {
            re.sub(r" \[\d+\]$", "", layer.name): layer for layer in layers if layer.metadata.get(KEY) is self
        }
        self.strokes = own.get(self.strokes_name) if self.strokes is None else self.strokes
        self.result = own.get(self.result_name) if self.result is None else self.result

    def solve(self, smoothness: float) -> Iterator[Any]:
        """Yields after each step, so that a newer stroke can take over: labels, once there are some."""
        segmentation, strokes = self.segmentation, np.array(self.strokes.data)
        is_same = segmentation.settings["lambda_"] == smoothness and np.array_equal(
            segmentation.strokes, strokes
        )
        if self.is_settled and is_same:
            return
        self.is_settled = False
        segmentation.strokes = strokes
        segmentation.configure(lambda_=smoothness)
        is_busy = True
        while is_busy:
            is_busy = segmentation.step()
            labels = segmentation.preview()
            yield labels if labels.any() else None
        self.is_settled = segmentation is self.segmentation


def segmentation_of(images: list[Any], dimensions: int, **settings: Any) -> tuple[Segmentation, str]:
    """With its axes. Several layers are channels, and so is a first axis that is to spare."""
    first = images[0]
    arrays = [image.data[0] if image.multiscale else image.data for image in images]
    has_channels = len(images) > 1 or first.ndim > dimensions
    axes = "C" * has_channels + "TZYX"[-dimensions:] + "C" * first.rgb
    spacing = np.abs(first.scale[-min(dimensions, 3) :])
    data = np.stack(arrays) if len(images) > 1 else arrays[0]
    return Segmentation(data, axes=axes, rgb=first.rgb, spacing=spacing, **settings), axes
