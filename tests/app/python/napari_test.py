"""Paints with the mouse in a real napari viewer."""

import os
import tempfile
import time
import unittest
from pathlib import Path

import daub
import numpy as np
from scenes import DISCS, GREY, PHOTO, STROKES, VOLUME, VOLUME_STROKES, Case

# napari reads these when it is imported.
home = tempfile.TemporaryDirectory()
os.environ |= {"XDG_CONFIG_HOME": home.name, "XDG_CACHE_HOME": home.name, "QT_QPA_PLATFORM": "xcb"}

import napari  # noqa: E402
import npe2  # noqa: E402
from qtpy.QtCore import QEvent, QPointF, Qt  # noqa: E402
from qtpy.QtGui import QMouseEvent  # noqa: E402
from qtpy.QtTest import QTest  # noqa: E402
from qtpy.QtWidgets import QApplication  # noqa: E402


def setUpModule():
    plugins = npe2.PluginManager.instance()
    plugins.discover()
    # A build that is not installed has no entry point.
    if "daub" not in plugins:
        plugins.register(npe2.PluginManifest.from_file(Path(daub.__file__).with_name("napari.yaml")))


class InNapari(Case):
    def setUp(self):
        super().setUp()
        self.viewer = napari.Viewer()
        self.addCleanup(self.viewer.close)
        _, self.panel = self.viewer.window.add_plugin_dock_widget("daub")

    def drag(self, layer, label, *path):
        layer.selected_label = label
        canvas = self.viewer.window._qt_viewer.canvas
        to_canvas = canvas.layer_to_visual[layer].node.get_transform("visual", "canvas")
        left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
        for kind, (y, x), button, held in [
            (QEvent.Type.MouseButtonPress, path[0], left, left),
            *((QEvent.Type.MouseMove, point, none, left) for point in path[1:]),
            (QEvent.Type.MouseButtonRelease, path[-1], left, none),
        ]:
            place = QPointF(*to_canvas.map((x + 0.5, y + 0.5))[:2])
            QApplication.sendEvent(
                canvas.native, QMouseEvent(kind, place, place, button, held, Qt.KeyboardModifier.NoModifier)
            )
            QTest.qWait(40)

    def wait_until(self, condition):
        end = time.monotonic() + 60
        while not condition() and time.monotonic() < end:
            QTest.qWait(20)
        self.assertTrue(condition(), self.panel.status.value)

    def assert_comes_to_show(self, name, labels):
        layers = self.viewer.layers
        self.wait_until(lambda: name in layers and np.array_equal(layers[name].data, labels))
        self.wait_until(lambda: self.panel.status.value.startswith("Settled"))

    def test_the_result_follows_the_brush_the_smoothness_and_undo(self):
        self.viewer.add_image(PHOTO, name="photo")
        self.panel.start.native.click()
        self.wait_until(lambda: "nothing is painted" in self.panel.status.value)
        strokes = self.viewer.layers["photo strokes"]
        strokes.brush_size = 3
        self.drag(strokes, 1, (32, 5), (32, 60), (32, 120))
        self.drag(strokes, 2, (16, 11), (16, 21))
        self.drag(strokes, 2, (80, 107), (80, 117))
        self.assertEqual((strokes.data[32, 90], strokes.data[16, 16], strokes.data[80, 112]), (1, 2, 2))
        first = daub.segment(PHOTO, strokes.data)
        self.assert_comes_to_show("photo result", first)
        self.assert_finds(first, DISCS)

        self.drag(strokes, 3, (48, 43), (48, 53))
        self.assert_comes_to_show("photo result", daub.segment(PHOTO, strokes.data))
        self.assertEqual(self.viewer.layers["photo result"].data[48, 48], 3)
        strokes.undo()
        self.assert_comes_to_show("photo result", first)
        self.panel.smoothness.value = 10000
        smooth = daub.segment(PHOTO, strokes.data, lambda_=10000)
        self.assertFalse(np.array_equal(smooth, first))
        self.assert_comes_to_show("photo result", smooth)
        self.assertEqual(
            [layer.name for layer in self.viewer.layers], ["photo", "photo result", "photo strokes"]
        )

    def test_a_volume_with_strokes_that_are_there_already(self):
        self.viewer.add_image(VOLUME, scale=(3, 1, 1))
        self.viewer.add_labels(np.int32(VOLUME_STROKES), name="mine", scale=(3, 1, 1))
        self.panel.start.native.click()
        self.assert_comes_to_show("mine result", daub.segment(VOLUME, VOLUME_STROKES, spacing=(3, 1, 1)))

    def test_channels_new_pixels_and_a_kept_copy(self):
        channels = np.stack([GREY[::-1], GREY])
        _, second = self.viewer.add_image(channels, channel_axis=0)
        strokes = self.viewer.add_labels(STROKES.copy(), name="mine")
        self.panel.channels.value = True
        self.panel.start.native.click()
        first = daub.segment(channels, STROKES)
        self.assert_comes_to_show("mine result", first)

        result = self.viewer.layers["mine result"]
        kept = self.viewer.add_labels(result.data.copy(), name="mine result copy", metadata=result.metadata)
        self.viewer.layers.remove(result)
        self.viewer.layers.selection.active = strokes
        second.data = channels[1] = np.roll(GREY, 16, 1)
        self.assert_comes_to_show("mine result", daub.segment(channels, STROKES))
        self.assertFalse(np.array_equal(self.viewer.layers["mine result"].data, first))
        self.assert_same(kept.data, first)

    def test_a_project_opens_and_can_be_painted_on(self):
        project = daub.Project(preset="materials")
        project.add(GREY, STROKES, spacing=0.5)
        project.set_label(2, colour=(255, 0, 51))
        project.save("work.daub")
        image, result, strokes = self.viewer.open("work.daub", plugin="daub")
        self.assert_same(image.data, GREY)
        self.assert_same(result.data, daub.segment(GREY, STROKES, preset="materials"))
        np.testing.assert_allclose(
            [*strokes.get_color(2), *strokes.scale], [1, 0, 0.2, 1, 0.5, 0.5], atol=1e-6
        )
        self.viewer.layers.selection.active = strokes
        self.panel.start.native.click()
        strokes.paint((80, 80), 5)
        self.assert_comes_to_show(result.name, daub.segment(GREY, strokes.data, preset="materials"))
        self.assertEqual(result.data[80, 80], 5)


unittest.main()
