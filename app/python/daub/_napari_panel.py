"""napari's panel: a layer of results follows a layer of strokes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from magicgui.widgets import Container, FloatSpinBox, Label, PushButton, create_widget
from napari.layers import Image, Labels
from napari.qt.threading import create_worker
from qtpy.QtCore import QTimer

from . import _core
from ._napari_reader import RESULT_OF, SEGMENTATION
from ._segmentation import Segmentation


def _placement_of(layer: Any) -> dict[str, Any]:
    return {key: getattr(layer, key) for key in ("scale", "translate", "rotate", "shear", "affine")}


def _solve(segmentation: Segmentation, strokes: Any, smoothness: float | None) -> Iterator[Any]:
    """Yields after each step, so that a newer stroke can take over: with labels, once there are some."""
    segmentation.strokes = strokes
    if smoothness is not None:
        segmentation.configure(lambda_=smoothness)
    is_busy = True
    while is_busy:
        is_busy = segmentation.step()
        labels = segmentation.preview()
        yield labels if labels.any() else None


class Panel(Container):  # type: ignore[misc]
    def __init__(self, napari_viewer: Any) -> None:
        declared = next(each for each in _core.declarations() if each.key == "lambda")
        self.image = create_widget(annotation=Image, label="Image")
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
        super().__init__(widgets=[self.image, self.start, self.smoothness, self.status])
        self._viewer = napari_viewer
        self._strokes: Any = None
        self._worker: Any = None
        self._is_outdated = False
        self._lambda: float | None = None  # Until that is changed, the segmentation keeps its own.
        # One gesture sends many events.
        self._timer = QTimer(self.native, singleShot=True, interval=20, timeout=self._solve_next)
        self.start.clicked.connect(self._begin)
        self.smoothness.changed.connect(self._smoothness_changed)
        napari_viewer.layers.selection.events.active.connect(self._follow_selection)
        self._follow_selection()

    def _begin(self) -> None:
        """Takes the selected Labels layer for the strokes, if it suits the image, or else adds one."""
        image = self.image.value
        if image is None:
            return
        data = image.data[0] if image.multiscale else image.data
        letters = "TZYX"[-image.ndim :]
        try:
            segmentation = Segmentation(
                data, axes=letters + "C" * image.rgb, rgb=image.rgb, spacing=np.abs(image.scale[-3:]).tolist()
            )
        except (ValueError, RuntimeError) as error:
            self.status.value = str(error)
            return
        strokes = self._viewer.layers.selection.active
        shape = data.shape[: image.ndim]
        if not isinstance(strokes, Labels) or strokes.data.shape != shape or RESULT_OF in strokes.metadata:
            placed = _placement_of(image)
            strokes = self._viewer.add_labels(
                np.zeros(shape, np.uint8), name=f"{image.name} strokes", opacity=1, **placed
            )
        strokes.metadata[SEGMENTATION] = segmentation
        strokes.mode = "paint"
        self._follow(strokes)

    def _follow_selection(self) -> None:
        active = self._viewer.layers.selection.active
        if active is not None and active is not self._strokes and SEGMENTATION in active.metadata:
            self._follow(active)

    def _follow(self, strokes: Any) -> None:
        # Undo and redo only refresh the layer.
        for name in ("paint", "labels_update", "set_data"):
            if self._strokes is not None:
                self._strokes.events[name].disconnect(self._edited)
            strokes.events[name].connect(self._edited)
        self._strokes = strokes
        self._lambda = None
        with self.smoothness.changed.blocked():
            self.smoothness.value = strokes.metadata[SEGMENTATION].settings["lambda_"]
        self._edited()

    def _edited(self) -> None:
        self._is_outdated = True
        if not self._timer.isActive():
            self._timer.start()

    def _solve_next(self) -> None:
        if self._worker is not None or self._strokes is None or not self._is_outdated:
            return
        self._is_outdated = False
        strokes = self._strokes
        segmentation = strokes.metadata[SEGMENTATION]
        self.status.value = "Solving…"
        self._worker = create_worker(
            _solve,
            segmentation,
            np.array(strokes.data),
            self._lambda,
            _start_thread=False,
            _ignore_errors=True,
        )
        self._worker.yielded.connect(lambda labels: self._show(strokes, segmentation, labels))
        self._worker.returned.connect(
            lambda: self.status.native.setText(
                f"Settled on the {'GPU' if segmentation.backend == 'cuda' else 'CPU'}."
            )
        )
        self._worker.errored.connect(lambda error: self._fail(strokes, segmentation, error))
        self._worker.finished.connect(self._finished)
        self._worker.start()

    def _smoothness_changed(self) -> None:
        self._lambda = self.smoothness.value
        self._edited()

    def _finished(self) -> None:
        self._worker = None
        self._solve_next()

    def _fail(self, strokes: Any, segmentation: Segmentation, error: Exception) -> None:
        self.status.value = f"No result: {error}."
        self._show(strokes, segmentation, np.zeros(strokes.data.shape, np.uint8))

    def _show(self, strokes: Any, segmentation: Segmentation, labels: Any) -> None:
        layers = self._viewer.layers
        # Continuous painting still gets a result now and then.
        if strokes not in layers or (self._is_outdated and labels is not None):
            self._worker.quit()
        if strokes not in layers or labels is None:
            return
        for layer in layers:
            if layer.metadata.get(RESULT_OF) is segmentation:
                layer.data = labels
                return
        placed = _placement_of(strokes)
        name = f"{strokes.name.removesuffix(' strokes')} result"
        selected = list(layers.selection)
        layers.insert(
            layers.index(strokes),
            Labels(
                labels,
                name=name,
                opacity=0.4,
                colormap=strokes.colormap,
                metadata={RESULT_OF: segmentation},
                **placed,
            ),
        )
        layers.selection = selected
