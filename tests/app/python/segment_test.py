"""daub.segment and daub.Segmentation, against the command and known answers."""

import _thread
import csv
import os
import re
import subprocess
import sys
import threading
import typing
import unittest

import daub
import numpy as np
import tifffile
from PIL import Image
from scenes import (
    BALLS,
    DISCS,
    GREY,
    PHOTO,
    ROOT,
    STROKES,
    VOLUME,
    VOLUME_STROKES,
    Case,
    discs,
    micrograph,
    strokes_on,
)
from skimage import measure

PAINTED = "image.npy --scribbles strokes.npy"


class AsTheCommand(Case):
    def test_the_sample_photo_with_and_without_settings(self):
        image, strokes = (
            ROOT / "resources/samples" / name for name in ("coffee.png", "coffee-scribbles.png")
        )
        for flags, settings in [
            ("", {}),
            (
                "--preset objects --lambda 50 --no-context --relaxation lellmann "
                "--prefilter lowpass --lowpass-taps 9",
                dict(
                    preset="objects",
                    lambda_=50,
                    context=False,
                    relaxation="lellmann",
                    prefilter="lowpass",
                    lowpass_taps=9,
                ),
            ),
        ]:
            labels = daub.segment(np.array(Image.open(image)), np.array(Image.open(strokes)), **settings)
            self.assert_same(labels, self.commands_labels(f"{image} --scribbles {strokes} {flags}"))

    def test_each_dtype(self):
        for image in [
            GREY > 1100,
            np.int8(GREY // 16),
            np.int16(GREY) - 1000,
            np.uint32(GREY),
            np.int64(GREY),
            GREY.astype(">u2"),
            np.float16(GREY),
            np.float64(GREY) / 7,
            np.where(GREY == 600, np.nan, GREY),
        ]:
            with self.subTest(image.dtype):
                labels = daub.segment(image, STROKES, preset="materials")
                self.assert_finds(labels, DISCS)
                self.assert_same(
                    labels,
                    self.commands_labels(f"{PAINTED} --preset materials", image=image, strokes=STROKES),
                )

    def test_alpha_and_many_channels(self):
        alpha = np.full(DISCS.shape, 255, np.uint8)
        alpha[60:, 70:] = 0
        for image in np.dstack([PHOTO, alpha]), np.dstack([GREY, *np.rollaxis(PHOTO, 2), GREY[::-1]]):
            self.assert_same(
                daub.segment(image, STROKES), self.commands_labels(PAINTED, image=image, strokes=STROKES)
            )

    def test_channels_that_are_no_colours(self):
        channels = np.stack([GREY, GREY[::-1] // 50, GREY[:, ::-1] * 20])
        tifffile.imwrite("image.ome.tif", channels, metadata={"axes": "CYX"}, photometric="minisblack")
        expected = self.commands_labels("image.ome.tif --scribbles strokes.npy", strokes=STROKES)
        self.assert_same(daub.segment(channels, STROKES, rgb=False), expected)

    def test_a_volume_a_series_and_a_slide(self):
        for image, strokes, flags, given in [
            (VOLUME, VOLUME_STROKES, "--axes ZYX --spacing 3,1,1", {"spacing": (3, 1, 1)}),
            (VOLUME[14:17], VOLUME_STROKES[14:17], "--axes TYX", {"axes": "TYX"}),
            (PHOTO, STROKES, "--tile 0", {"tiled": True}),
        ]:
            expected = self.commands_labels(f"{PAINTED} {flags}", image=image, strokes=strokes)
            self.assert_same(daub.segment(image, strokes, **given), expected)

    def test_probabilities_objects_and_their_table(self):
        np.save("image", GREY)
        np.save("strokes", STROKES)
        live = daub.Segmentation(GREY, STROKES, split=[2], min_area=5, spacing=0.25, unit="µm")
        for output in "--format probabilities -o p.npy", "--format objects -o o.tif", "-o t.csv":
            self.command(f"segment {PAINTED} --split 2 --min-area 5 --pixel-size 0.25um {output}")
        self.assert_same(np.stack(list(live.probabilities().values())), np.load("p.npy"))
        self.assert_same(live.objects(), tifffile.imread("o.tif"))
        with open("t.csv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        table = live.table()
        self.assertEqual(["image", *table], list(rows[0]))
        self.assertEqual(len(rows), 12)
        for name, column in table.items():
            expected = [row[name] if column.dtype.kind == "U" else float(row[name]) for row in rows]
            self.assertEqual(column.tolist(), expected)
        live.export("own.tif", "objects")
        self.assert_same(tifffile.imread("own.tif"), tifffile.imread("o.tif"))


class Layouts(Case):
    def test_strides_make_no_difference(self):
        expected = daub.segment(PHOTO, STROKES)
        padded = np.zeros(PHOTO.shape, [("pad", "u1"), ("value", "<u2")])
        padded["value"] = PHOTO * np.uint16(257)
        frozen = PHOTO.copy()
        frozen.flags.writeable = False
        for image in [
            np.asfortranarray(PHOTO),
            PHOTO[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
            PHOTO.repeat(2, 1)[:, ::2],
            np.moveaxis(PHOTO, 2, 0),
            padded["value"],
            frozen,
            Image.fromarray(PHOTO),
        ]:
            self.assert_same(daub.segment(image, np.asfortranarray(STROKES, float)), expected)

    def test_labels_have_the_images_own_order_and_ids(self):
        expected = daub.segment(VOLUME, VOLUME_STROKES, spacing=(2, 1, 1))
        self.assert_finds(expected, BALLS)
        turned = daub.segment(VOLUME.T[..., None], VOLUME_STROKES.T * 100, axes="XYZC", spacing=(1, 1, 2))
        self.assert_same(turned, expected.T * 100)


class Live(Case):
    def test_the_brush_is_round_and_centred_on_an_index(self):
        live = daub.Segmentation(VOLUME)
        live.paint((3, 20, 30), 7, diameter=9)
        live.paint([(5, 10, -40), (5, 10, 12), (5, 20, 12)], 2, diameter=1)
        z, y, x = np.indices(VOLUME.shape)
        expected = np.uint8(7 * ((z == 3) & (np.hypot(y - 20, x - 30) <= 4.5)))
        expected[5, 10, :13] = expected[5, 10:21, 12] = 2
        self.assert_same(live.strokes, expected)

    def test_steps_and_edits_end_where_a_fresh_call_does(self):
        for image, strokes in (PHOTO, STROKES), (VOLUME, VOLUME_STROKES):
            live = daub.Segmentation(image, 3 - strokes * (strokes > 0))
            self.assertTrue(live.step(0))
            self.assertFalse(live.preview().any())
            live.labels()
            live.strokes = strokes
            self.assertTrue(live.step(0))
            live.configure(lambda_=90)
            while live.step(0):
                self.assertEqual(live.preview().shape, strokes.shape)
            self.assert_same(live.preview(), daub.segment(image, strokes, lambda_=90))
            self.assert_same(live.labels(), live.preview())

    def test_a_volumes_probabilities_and_objects(self):
        live = daub.Segmentation(VOLUME, VOLUME_STROKES * 3, background=3, spacing=(2, 1, 1))
        shares = live.probabilities()
        np.testing.assert_allclose(sum(shares.values()), 1, atol=1e-5)
        self.assert_same(np.uint8(list(shares))[np.argmax(list(shares.values()), 0)], live.labels())
        np.testing.assert_array_equal(live.objects(), measure.label(live.labels() == 6))
        self.assertEqual(
            live.table()["volume"].tolist(), [2 * ball.area for ball in measure.regionprops(live.objects())]
        )
        self.assertEqual(live.table()["region"].tolist(), [1, 2, 3, 4, 5, 6])

    def test_a_table_without_objects_has_its_columns(self):
        table = daub.Segmentation(GREY, STROKES, min_area=10**6).table()
        self.assertEqual(table["area"].shape, (0,))
        self.assertNotIn("calibrated_area", table)


class Settings(Case):
    def test_every_flag_of_the_model_has_a_type_and_help(self):
        text = subprocess.check_output([os.environ["DAUB"], "segment", "--help"], text=True)
        flags = re.findall(
            r"^  --([-\w]+)", text[text.index("\nParameters:") : text.index("\nObjects:")], re.M
        )
        names = {flag.replace("-", "_") for flag in flags} - {"lambda", "label_sigma", "label_beta"} | {
            "lambda_"
        }
        self.assertGreater(len(names), 25)
        self.assertLessEqual(names, set(typing.get_type_hints(daub.Settings)))
        for name in names:
            self.assertRegex(daub.segment.__doc__, rf"\n{name} : .*\n    \S")

    def test_they_can_be_given_back(self):
        settings = daub.Segmentation(GREY, preset="materials", split=[2], background=1, hmax_side=8).settings
        self.assertEqual((settings["lambda_"], settings["hmax_side"], settings["split"]), (20, 8, [2]))
        self.assertEqual(daub.Segmentation(GREY, **settings).settings, settings)


class BadInput(Case):
    def test_the_cause_is_named(self):
        for cause, image, strokes, given in [
            (r"strokes' shape is \(95, 128\), but the image's is \(96, 128\)", GREY, STROKES[1:], {}),
            ("label ids with no channels", PHOTO, PHOTO, {}),
            ("give strokes for every slice", VOLUME, VOLUME_STROKES[16], {}),
            ("2, 3 or 4 axes", GREY[0], STROKES[0], {}),
            ("empty", GREY[:0], STROKES[:0], {}),
            ("dtype of the image is complex", GREY * 1j, STROKES, {}),
            ("dtype of the image is object", GREY.astype(object), STROKES, {}),
            ("masked", np.ma.masked_less(GREY, 500), STROKES, {}),
            ("the value 300", GREY, STROKES * np.int16(300), {}),
            ("the value -1", GREY, np.int8(STROKES) - 1, {}),
            ("the value 0.5", GREY, STROKES / 2, {}),
            ("the value nan", GREY, STROKES * np.nan, {}),
            ("nothing is painted", GREY, 0 * STROKES, {}),
            ("nothing is painted", VOLUME, 0 * VOLUME_STROKES, {}),
            ("did you mean 'lambda_'", GREY, STROKES, {"lambda": 3}),
            ("lambda is -3, but must be from 0.1 to 10000", GREY, STROKES, {"lambda_": -3}),
            ("eta takes a number", GREY, STROKES, {"eta": "high"}),
            ("eta is None", GREY, STROKES, {"eta": None}),
            ("must be auto, objects or materials", GREY, STROKES, {"preset": "cells"}),
            ("must be auto, cpu or cuda", GREY, STROKES, {"backend": "gpu"}),
            ("call daub.fetch_encoders", GREY, STROKES, {"encoders": "all"}),
            ("do not suit", GREY, STROKES, {"axes": "ZYX"}),
            ("axes are Y and X", GREY, STROKES, {"axes": "YY"}),
            ("positive length for each of ZYX", VOLUME, VOLUME_STROKES, {"spacing": (1, 1)}),
            ("positive length", GREY, STROKES, {"spacing": 0}),
            ("over the limit", np.broadcast_to(np.uint8(1), (2, 2, 1001)), STROKES[:2, :2], {}),
        ]:
            with self.subTest(cause), self.refuses(cause):
                daub.segment(image, strokes, **given)

    def test_a_refused_edit_changes_nothing(self):
        live = daub.Segmentation(VOLUME, VOLUME_STROKES)
        settings = live.settings
        for cause, edit in [
            ("one Z", lambda: live.paint([(1, 5, 5), (2, 5, 5)], 1)),
            ("from 0 to 31", lambda: live.paint((32, 5, 5), 1)),
            ("each of ZYX", lambda: live.paint((5, 5), 1)),
            ("label is 256", lambda: live.paint((5, 5, 5), 256)),
            ("diameter", lambda: live.paint((5, 5, 5), 1, 0)),
            ("shape", lambda: setattr(live, "strokes", STROKES)),
            ("tau is 0", lambda: live.configure(eta=2, tau=0, background=1)),
        ]:
            with self.refuses(cause):
                edit()
        self.assert_same(live.strokes, VOLUME_STROKES)
        self.assertEqual(live.settings, settings)


class Threads(Case):
    def test_another_thread_can_run_and_interrupt(self):
        truth = discs((600, 600))
        endless = {"tolerance": 0, "stillness": 0, "max_iterations": 100_000, "relaxation": "chambolle"}
        live = daub.Segmentation(
            micrograph(truth), strokes_on(truth), preset="objects", backend="cpu", **endless
        )
        main = threading.main_thread().ident

        def interrupt():
            while sys._current_frames()[main].f_code.co_name != "labels":
                threading.Event().wait(0.05)
            threading.Event().wait(0.2)
            _thread.interrupt_main()

        threading.Thread(target=interrupt, daemon=True).start()
        with self.assertRaises(KeyboardInterrupt):
            live.labels()
        self.assertTrue(live.step(0))
        live.configure(preset="materials")
        self.assert_same(live.labels(), daub.segment(micrograph(truth), live.strokes, preset="materials"))


unittest.main()
