"""A bright disc on a dark ground, and a test case that runs the program on files in a folder of its own."""

import csv
import json
import shlex
import tempfile
import unittest
from pathlib import Path

import numpy as np
import tifffile
from commands import daub
from PIL import Image
from scipy import ndimage

ROWS, COLUMNS = np.mgrid[:64, :96]
DISC = np.hypot(COLUMNS - 36, ROWS - 32) < 18
NOISE = np.random.default_rng(0).integers(-8, 9, (*DISC.shape, 3))
GREY = np.uint8(np.where(DISC, 170, 60) + NOISE[..., 0])
COLOUR = np.uint8(np.where(DISC[..., None], (200, 90, 40), (50, 110, 170)) + NOISE)
TRUTH = np.uint8(DISC + 1)
STROKES = np.zeros_like(TRUTH)
STROKES[3:7, 20:88] = 1
STROKES[30:34, 28:44] = 2


def with_palette(indices, colours):
    picture = Image.fromarray(np.uint8(indices))
    picture.putpalette(np.uint8(colours).tobytes())
    return picture


class CommandCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("strokes.png", STROKES)

    def write(self, name, pixels, **options):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(pixels, bytes):
            path.write_bytes(pixels)
        elif isinstance(pixels, Image.Image):
            pixels.save(path, **options)
        elif path.suffix == ".npy":
            np.save(path, pixels)
        elif path.suffix in (".tif", ".btf"):
            colours = {"photometric": "rgb"} if pixels.ndim == 3 and pixels.shape[2] == 3 else {}
            tifffile.imwrite(path, pixels, **(colours | options))
        else:
            Image.fromarray(pixels).save(path, **options)
        return path

    def read(self, name):
        with Image.open(self.folder / name) as picture:
            return np.array(picture)

    def json_in(self, name):
        return json.loads((self.folder / name).read_text())

    def rows_in(self, name):
        return list(csv.DictReader((self.folder / name).read_text().splitlines()))

    def files_in(self, name):
        return {path: path.read_bytes() for path in (self.folder / name).rglob("*") if path.is_file()}

    def daub(self, arguments, status=0):
        done = daub(*shlex.split(arguments), cwd=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def segment(self, name, flags="--scribbles strokes.png"):
        self.daub(f"segment {name} {flags} -o result.png")
        return self.read("result.png")

    def assert_agrees(self, labels, expected=TRUTH, margin=1):
        """Equal beyond the margin of each boundary, where a corner may be cut or rounding may tip a tie."""
        side = 2 * margin + 1
        inner = ndimage.minimum_filter(expected, side) == ndimage.maximum_filter(expected, side)
        np.testing.assert_array_equal(labels[inner], expected[inner])
