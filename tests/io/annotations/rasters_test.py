"""Maps of ids and of probabilities, as Pillow, OpenCV, tifffile and NumPy read them."""

import unittest

import cv2
import numpy as np
import tifffile
from PIL import Image

from jobs import (
    COLOURS,
    DECODED_NAMES,
    NAMED_LABELS,
    NAMED_MAP,
    ExportCase,
    Refused,
    maps,
    photo,
    read,
    read_json,
)

EVERY_ID = np.arange(256, dtype=np.uint8).reshape(16, 16)


def with_shares(ids, **more):
    shares = np.random.default_rng(1).dirichlet([1] * len(ids), (40, 3)).astype(np.float32).transpose(2, 0, 1)
    return photo(np.uint8(ids)[shares.argmax(0)], shares=shares, share_ids=ids, **more)


class Ids(ExportCase):
    def test_ids_come_back_unchanged(self):
        every = [*maps(10), EVERY_ID]
        for format, extension, reader, dtype in (
            ("png", "png", read, "u1"),
            ("png", "png", lambda path: cv2.imread(path, cv2.IMREAD_UNCHANGED), "u1"),
            ("palette", "png", read, "u1"),
            ("tiff", "tif", tifffile.imread, "u2"),
            ("tiff", "tif", read, "u2"),
            ("tiff-napari", "tif", tifffile.imread, "u4"),
            ("npy", "npy", np.load, "u1"),
        ):
            folder = self.export(format, format, every, background=2)
            for index, ids in enumerate(every):
                back = reader(f"{folder}/{index}.{extension}")
                self.assertEqual(back.dtype, dtype)
                self.assert_same(back, ids)

    def test_a_palette_shows_the_labels_colours(self):
        ids = maps(0)[3]
        path = self.export("palette", "a.png", [ids])
        with Image.open(path) as picture:
            self.assertEqual(picture.mode, "P")
        for id, colour in COLOURS.items():
            self.assertTrue((cv2.imread(str(path))[ids == id] == colour[::-1]).all())

    def test_an_unlisted_id_has_one_colour_in_every_image(self):
        folder = self.export("palette", "out", [np.uint8([[5, 1]]), np.uint8([[5, 5]])], labels=[])
        self.assert_same(cv2.imread(f"{folder}/0.png")[0, 0], cv2.imread(f"{folder}/1.png")[0, 0])
        self.assertEqual(
            [each["name"] for each in read_json(folder / "labels.json")["labels"]], ["Label 1", "Label 5"]
        )

    def test_tiff_is_classic_stripped_and_calibrated(self):
        path = self.export("tiff", "a.tiff", [photo(EVERY_ID, calibration=(0.25, 0.5, "micron"))])
        with tifffile.TiffFile(path) as tiff:
            self.assertFalse(tiff.is_bigtiff or tiff.pages[0].is_tiled)
            self.assertEqual(tiff.pages[0].resolution, (4, 2))
            self.assertEqual(tiff.imagej_metadata["unit"], "micron")

    def test_npy_data_is_aligned(self):
        self.assertEqual(np.load(self.export("npy", "a.npy", [EVERY_ID]), mmap_mode="r").offset % 64, 0)

    def test_names_are_in_the_sidecar(self):
        self.export("npy", "a.npy", [NAMED_MAP], NAMED_LABELS, background=2)
        labels = read_json(self.scratch / "a.npy.labels.json")["labels"]
        self.assertEqual([each["name"] for each in labels], DECODED_NAMES)
        self.assertEqual(
            [(each["id"], each["colour"]) for each in labels if each["background"]], [(2, "#020000")]
        )


class Probabilities(ExportCase):
    def test_planes_come_first(self):
        for more in ({}, {"calibration": (2, 2, "nm")}):
            item = with_shares([2, 3, 6], **more)
            for name, reader in (("a.npy", np.load), ("a.tif", tifffile.imread)):
                back = reader(self.export("likelihoods", name, [item], labels=[]))
                self.assertEqual(back.dtype, np.float32)
                self.assert_same(back, item["shares"])

    def test_every_image_gets_a_plane_for_each_of_the_jobs_labels(self):
        item = with_shares([3, 200])
        folder = self.export("probabilities", "out", [item])
        self.assert_same(np.load(folder / "0.npy"), np.insert(item["shares"], [0, 1], 0, axis=0))
        self.assertEqual(read_json(folder / "labels.json")["planes"], [2, 3, 6, 200])

    def test_images_with_other_planes_are_listed(self):
        folder = self.export("probabilities", "out", [with_shares([1, 2, 4]), with_shares([1, 4])], labels=[])
        sidecar = read_json(folder / "labels.json")
        self.assertEqual((sidecar["planes"], sidecar["other_planes"]), ([1, 2, 4], {"1": [1, 4]}))

    def test_a_result_without_them_is_refused(self):
        with self.assertRaisesRegex(Refused, "no probabilities"):
            self.export("probabilities", "a.npy", [EVERY_ID])


unittest.main()
