"""Overlays, cut-outs and the pictures beside labels, as Pillow and OpenCV read them."""

import unittest

import cv2
import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from jobs import COLOURS, ExportCase, photo, read

Y, X = np.mgrid[:150, :220]
RADIUS = np.hypot(X - 105, Y - 80)
DISC = np.where(RADIUS < 50, 3, 2).astype(np.uint8)
NOISE = np.random.default_rng(0).integers(0, 256, (*DISC.shape, 3), np.uint8)


class Overlay(ExportCase):
    def test_labels_are_tinted_and_outlined_and_the_background_is_not(self):
        shown = read(self.export("overlay", "a.png", [photo(DISC, NOISE)], background=2))
        inner = ndimage.binary_erosion(DISC == 3)
        self.assert_same(shown[DISC == 2], NOISE[DISC == 2])
        self.assert_same(shown[inner], np.round(0.6 * NOISE[inner] + 0.4 * np.array(COLOURS[3])))
        self.assertTrue((shown[(DISC == 3) & ~inner] == COLOURS[3]).all())

    def test_twelve_bit_data_is_not_black_and_the_name_chooses_jpeg(self):
        path = self.export("overlay", "a.JPG", [photo(DISC, np.uint16(X * 18))], background=2)
        with Image.open(path) as picture:
            self.assertEqual(picture.format, "JPEG")
        np.testing.assert_allclose(read(path)[0, :, 0], X[0] * 255 / 219, atol=6)


class Cutout(ExportCase):
    def test_only_the_edge_is_soft_and_loses_the_background_and_nothing_stays_hidden(self):
        cover = np.clip((50 - RADIUS) / 3 + 0.5, 0, 1)
        front, back = np.array([200, 60, 40]) + NOISE // 32, np.array([20, 180, 90]) + NOISE[::-1] // 32
        pixels = np.uint8(np.round(back + cover[..., None] * (front - back)))
        cut = read(self.export("cutout", "a.png", [photo(DISC, pixels)], background=2))
        alpha = cut[..., 3]
        self.assertTrue((alpha[RADIUS < 46.5] == 255).all() and (cut[RADIUS > 53.5] == 0).all())
        np.testing.assert_allclose(alpha / 255, cover, atol=0.08)
        np.testing.assert_allclose(cut[alpha > 64, :3], front[alpha > 64], atol=20)
        self.assertEqual(self.notes, "")

    def test_where_the_image_shows_no_edge_the_results_stays(self):
        alpha = read(self.export("cutout", "a.png", [photo(DISC, 40 + NOISE // 64)], background=2))[..., 3]
        self.assert_same(alpha, 255 * (DISC == 3))

    def test_depth_and_the_images_own_alpha_are_kept(self):
        grey = np.random.default_rng(1).integers(0, 999, DISC.shape, np.uint16) + np.uint16(DISC == 3) * 50000
        path = self.export("cutout", "a.png", [photo(DISC, grey, alpha=np.uint8(X + 1))], background=2)
        inside = RADIUS < 46
        self.assert_same(
            cv2.imread(str(path), cv2.IMREAD_UNCHANGED)[inside],
            np.dstack([grey] * 3 + [(X + 1) * 257])[inside],
        )

    def test_without_a_background_the_borders_label_goes(self):
        ids = np.where((X > 4) & (X < 215) & (Y > 4), 2, 6).astype(np.uint8)
        alpha = read(self.export("cutout", "a.png", [photo(ids, ids * 40)]))[..., 3]
        self.assertEqual((alpha[0, 0], alpha[80, 100]), (0, 255))
        self.assertIn('"name 6"', self.notes)


class Pictures(ExportCase):
    def test_a_rotated_photo_gets_a_note_or_an_upright_copy(self):
        source, tags = self.scratch / "turned.jpg", Image.Exif()
        tags[0x0112] = 6
        Image.fromarray(np.rot90(NOISE)).save(source, exif=tags)
        with Image.open(source) as stored:
            upright = np.array(ImageOps.exif_transpose(stored))
        item = photo(DISC, upright, source=source)
        for format in ("coco", "yolo", "voc", "cvat"):
            self.export(format, format, [item])
            self.assertIn("EXIF", self.notes)
            self.export(format, format, [item], with_images=True)
            self.assertEqual(self.notes, "")
        for name in ("coco/images/0.png", "voc/JPEGImages/0.jpg"):
            with Image.open(self.scratch / name) as picture:
                self.assertEqual((picture.size[::-1], dict(picture.getexif())), (DISC.shape, {}))
        self.assert_same(read(self.scratch / "coco/images/0.png"), upright)

    def test_a_dim_eight_bit_picture_keeps_its_values(self):
        folder = self.export("png", "out", [photo(DISC, np.uint8(Y // 4 + 9))], with_images=True)
        self.assert_same(read(folder / "images/0.png")[..., 0], Y // 4 + 9)


unittest.main()
