"""napari's panel: a layer of results follows a layer of strokes."""

from typing import Any

import numpy as np
from magicgui.widgets import CheckBox, Container, FloatSpinBox, Label, PushButton, create_widget
from napari.layers import Image, Labels
from napari.qt.threading import create_worker
from qtpy.QtCore import QTimer

from . import _core
from ._napari_link import KEY, Link, segmentation_of


def _placement_of(layer: Any) -> dict[str, Any]:
    return {key: getattr(layer, key) for key in ("scale", "translate", "rotate", "shear", "affine")}


class Panel(Container):  # type: ignore[misc]
    def __init__(self, napari_viewer: Any) -> None:
        declared = next(each for each in _core.declarations() if each.key == "lambda")
        self.image = create_widget(annotation=Image, label="Image")
        self.channels = CheckBox(text="Layers of its shape are channels")
        self.start = PushButton(text="Paint on it")
        self.smoothness = FloatSpinBox(
            label=declared.title,
            tooltip=declared.help,
            value=declared.default,
            min=declared.minimum,
            max=declared.maximum,
            step=None,
        )
        self.status = Label(value="Choose an image.")
        self.status.native.setWordWrap(True)
        super().__init__(widgets=[self.image, self.channels, self.start, self.smoothness, self.status])
        self._layers = napari_viewer.layers
        self._link: Link | None = None
        self._worker: Any = None
        self._is_outdated = False
        # One gesture sends many events.
        self._timer = QTimer(self.native, singleShot=True, interval=20, timeout=self._solve_next)
        self.start.clicked.connect(self._begin)
        self.smoothness.changed.connect(self._edited)
        self._layers.selection.events.active.connect(self._follow_selection)
        self._follow_selection()

    def _link_of(self, strokes: Any) -> Link | None:
        link: Link | None = None if strokes is None else strokes.metadata.get(KEY)
        if link is not None:
            link.find_layers(self._layers)
        # napari hands out a new proxy for a layer each time.
        return link if link is not None and link.strokes == strokes else None

    def _begin(self) -> None:
        """Takes the selected Labels layer for the strokes, if it suits the image, or else adds one."""
        image, strokes = self.image.value, self._layers.selection.active
        if image is None:
            return
        shape = tuple(image.level_shapes[0][: image.ndim])
        alike = [
            layer
            for layer in self._layers
            if isinstance(layer, Image) and layer.data.shape == image.data.shape
        ]
        images = alike if self.channels.value else [image]
        link = self._link_of(strokes)
        if link is not None and not link.images:
            self._follow(link)
            return
        is_result = (
            strokes is not None and KEY in strokes.metadata and strokes.metadata[KEY].result == strokes
        )
        is_free = isinstance(strokes, Labels) and not is_result
        if not is_free or strokes.data.shape not in (shape, shape[1:]):
            link, strokes = (
                None,
                Labels(
                    np.zeros(shape, np.uint8), name=f"{image.name} strokes", opacity=1, **_placement_of(image)
                ),
            )
        settings = link.segmentation.settings if link else {"lambda_": self.smoothness.value}
        try:
            segmentation, axes = segmentation_of(images, strokes.ndim, **settings)
        except (ValueError, RuntimeError) as error:
            self.status.value = f"No result: {error}."
            return
        link = link or Link(
            segmentation,
            axes,
            strokes.name,
            f"{strokes.name.removesuffix(' strokes')} result",
            strokes=strokes,
        )
        link.segmentation, link.axes, link.images, link.is_settled = segmentation, axes, images, False
        strokes.metadata[KEY] = link
        if strokes not in self._layers:
            self._layers.append(strokes)
        strokes.mode = "paint"
        self._follow(link)

    def _follow_selection(self) -> None:
        link = self._link_of(self._layers.selection.active)
        if link is not None and link is not self._link:
            self._follow(link)

    def _follow(self, link: Link) -> None:
        # Undo and redo only refresh the layer.
        for name in ("paint", "labels_update", "set_data"):
            link.strokes.events[name].connect(self._edited)
        for image in link.images:
            image.events.data.connect(self._image_changed)
        self._link = link
        self.smoothness.value = link.segmentation.settings["lambda_"]
        self._edited()

    def _image_changed(self, event: Any) -> None:
        link = self._link
        if link is not None and event.source in link.images:
            link.segmentation, _ = segmentation_of(
                link.images, link.strokes.ndim, **link.segmentation.settings
            )
            link.is_settled = False
            self._edited()

    def _edited(self) -> None:
        self._is_outdated = True
        if not self._timer.isActive():
            self._timer.start()

    def _solve_next(self) -> None:
        link = self._link
        is_closed = self.native.parent() is None and not self.native.isVisible()
        if link is None or self._worker is not None or not self._is_outdated or is_closed:
            return
        self._is_outdated = False
        self._worker = create_worker(
            link.solve, self.smoothness.value, _start_thread=False, _ignore_errors=True
        )
        self._worker.yielded.connect(lambda labels: self._show(link, labels))
        self._worker.returned.connect(lambda: self._report(link))
        self._worker.errored.connect(lambda error: self._fail(link, error))
        self._worker.finished.connect(self._finished)
        self._worker.start()

    def _report(self, link: Link) -> None:
        self.status.value = (
            f"Settled as {link.axes}, on the {'GPU' if link.segmentation.backend == 'cuda' else 'CPU'}."
        )

    def _fail(self, link: Link, error: Exception) -> None:
        self._show(link, np.zeros(link.strokes.data.shape, np.uint8))
        self.status.value = f"No result: {error}."

    def _finished(self) -> None:
        self._worker = None
        self._solve_next()

    def _show(self, link: Link, labels: Any) -> None:
        is_there = link.strokes in self._layers
        self.status.value = "Solving…" if is_there else "Choose an image."
        # Continuous painting still gets a result now and then.
        if not is_there or (self._is_outdated and labels is not None):
            self._worker.quit()
        if not is_there or labels is None:
            return
        if link.result is not None and link.result in self._layers:
            link.result.data = labels
        else:
            selected = list(self._layers.selection)
            looks = {"opacity": 0.4, "colormap": link.strokes.colormap, **_placement_of(link.strokes)}
            link.result = Labels(labels, name=link.result_name, metadata={KEY: link}, **looks)
            self._layers.insert(self._layers.index(link.strokes), link.result)
            self._layers.selection = selected
        # The next result would wipe any edits.
        link.result.editable = False
