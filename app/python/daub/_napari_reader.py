"""Opens a project in napari: its current image, with strokes and a result that the panel can go on with."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from napari.utils.colormaps import DirectLabelColormap, label_colormap

from ._napari_link import KEY, Link
from ._project import Project

LayerData: TypeAlias = tuple[Any, dict[str, Any], str]


def reader_for(path: str | list[str]) -> Callable[[str], list[LayerData]] | None:
    return layers_of if isinstance(path, str) and path.lower().endswith(".daub") else None


def layers_of(path: str) -> list[LayerData]:
    project = Project.open(path)
    index = project.current
    name = project.paths[index].stem
    axes, image, spacing = project.axes(index), project.image(index), project.spacing(index)
    segmentation = project.segmentation(index)
    strokes = project.strokes(index)
    sides = spacing[0] if spacing else ()
    placed = {"scale": (1,) * (strokes.ndim - len(sides)) + sides}
    shown = {"channel_axis": -1} if "C" in axes else {"rgb": "S" in axes}

    colours: dict[int | None, Any] = dict(enumerate(label_colormap(255).colors))
    colours |= {id: (*np.divide(label.colour, 255), 1) for id, label in project.labels.items()}
    coloured = {"colormap": DirectLabelColormap(color_dict={None: "transparent", **colours}), **placed}
    try:
        result = segmentation.labels()
    except ValueError:
        # Without strokes there may be none yet. The panel reports any other cause.
        result = np.zeros_like(strokes)
    link = Link(segmentation, axes.replace("S", "C"), f"{name} strokes", f"{name} result")
    return [
        (image, {"name": name, **shown, **placed}, "image"),
        (result, {"name": link.result_name, "opacity": 0.4, "metadata": {KEY: link}, **coloured}, "labels"),
        (strokes, {"name": link.strokes_name, "opacity": 1, "metadata": {KEY: link}, **coloured}, "labels"),
    ]
