"""The materials preset, through `daub batch`, on what make_materials.py writes."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from make_materials import COINS, FAMILIES, scribbles, write_dataset

# The preset was tuned on another.
SEED = 2


class Materials(unittest.TestCase):
    def test_strokes_on_three_coins_find_each_of_the_24_and_nothing_else(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        write_dataset(folder, SEED, of_coins=True)
        command = "batch images --scribbles scribbles -o results --preset materials".split()
        subprocess.run([os.environ["DAUB"], *command], cwd=folder, check=True)
        for number in range(8):
            found = np.array(Image.open(folder / f"results/coins_{number}.png")) == 2
            regions, count = ndimage.label(found, np.ones((3, 3)))
            self.assertEqual(count, len(COINS), number)
            self.assertCountEqual([regions[y, x] for x, y in COINS], range(1, count + 1), number)

    def test_every_family_is_painted_with_its_true_labels(self):
        for family in FAMILIES:
            random = np.random.default_rng(SEED)
            scene = family(random, 0)
            painted = scribbles(random, scene)
            np.testing.assert_array_equal(painted[painted > 0], scene.truth[painted > 0], family.__name__)
            np.testing.assert_array_equal(np.unique(painted)[1:], np.unique(scene.truth), family.__name__)


unittest.main()
