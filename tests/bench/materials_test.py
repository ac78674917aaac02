"""The materials preset, through `daub batch`, on what make_materials.py writes."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from make_materials import write_dataset

# The preset was tuned on another.
SEED = 2
LEAST_DICE = {
    "cracks": 0.97,
    "fibres": 0.94,
    "grains": 0.92,
    "minerals": 0.97,
    "mosaic": 0.94,
    "nuclei": 0.95,
    "particles": 0.94,
    "tissue": 0.93,
}


def segmented(of_coins):
    """The name, truth and result of each case."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_dataset(folder, SEED, of_coins)
        command = "batch images --scribbles scribbles -o results --preset materials".split()
        subprocess.run([os.environ["DAUB"], *command], cwd=folder, check=True)
        return [
            (path.stem, np.array(Image.open(path)), np.array(Image.open(folder / "results" / path.name)))
            for path in sorted((folder / "truth").iterdir())
        ]


def dice(truth, result):
    return np.mean(
        [
            2 * np.sum((truth == id) & (result == id)) / (np.sum(truth == id) + np.sum(result == id))
            for id in np.unique(truth)
        ]
    )


class Materials(unittest.TestCase):
    def test_strokes_on_three_coins_find_all_without_halos(self):
        cases = segmented(of_coins=True)
        self.assertEqual(len(cases), 8)
        for name, truth, result in cases:
            with self.subTest(name):
                coins, found = truth == 2, result == 2
                regions, count = ndimage.label(found, np.ones((3, 3)))
                self.assertEqual(count, 24)
                self.assertEqual(len(np.unique(regions[coins & found])), 24)
                self.assertAlmostEqual(found.sum() / coins.sum(), 1, delta=0.015)
                self.assertLess(
                    np.sum(ndimage.distance_transform_edt(~coins)[found] > 2), 0.002 * coins.sum()
                )
                self.assertGreater(dice(truth, result), 0.99)

    def test_every_family_is_segmented_well(self):
        cases = segmented(of_coins=False)
        for family, least in LEAST_DICE.items():
            with self.subTest(family):
                scores = [dice(truth, result) for name, truth, result in cases if name.startswith(family)]
                self.assertGreater(np.mean(scores), least)


unittest.main()
