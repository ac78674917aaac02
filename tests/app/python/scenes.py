"""Generated images whose labels are known, and the command to compare with."""

import os
import subprocess
import tempfile
import unittest
from contextlib import chdir
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[3]


def discs(shape=(96, 128), seed=0):
    """Whether each pixel or voxel lies in one of some balls on a grid."""
    places = np.indices(shape) + np.random.default_rng(seed).integers(0, 32 * bool(seed) + 1)
    return ((places % 32 - 16) ** 2).sum(0) < 100


def micrograph(truth, seed=0):
    return np.uint16(
        np.where(truth, 1700, 600) + np.random.default_rng(seed).integers(-150, 150, truth.shape)
    )


def photo(truth, seed=0):
    noise = np.random.default_rng(seed).integers(-25, 25, (*truth.shape, 3))
    return np.uint8(np.where(truth[..., None], (200, 90, 60), (50, 120, 160)) + noise)


def strokes_on(truth):
    """Some rows of the truth, on one slice of a volume."""
    strokes = np.zeros(truth.shape, np.uint8)
    place = (*[min(16, length - 1) for length in truth.shape[:-2]], np.r_[2:4, 15:18, 47:49])
    strokes[place] = truth[place] + 1
    return strokes


DISCS, BALLS = discs(), discs((32, 64, 96))
GREY, PHOTO, STROKES = micrograph(DISCS), photo(DISCS), strokes_on(DISCS)
VOLUME, VOLUME_STROKES = micrograph(BALLS), strokes_on(BALLS)


class Case(unittest.TestCase):
    """Runs in an empty folder."""

    def setUp(self):
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def command(self, line, /, **arrays):
        for name, array in arrays.items():
            np.save(name, array)
        done = subprocess.run([os.environ["DAUB"], *line.split()], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def commands_labels(self, flags, **arrays):
        self.command(f"segment {flags} -o out.npy", **arrays)
        return np.load("out.npy")

    def assert_same(self, found, expected):
        np.testing.assert_array_equal(found, expected, strict=True)

    def assert_finds(self, labels, truth):
        self.assertEqual(labels.shape, truth.shape)
        self.assertGreater(np.mean(labels == truth + 1), 0.97)

    def refuses(self, cause):
        return self.assertRaisesRegex(ValueError, cause)
