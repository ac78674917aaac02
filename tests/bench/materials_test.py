"""The materials preset, through `daub batch`, on what make_materials.py writes."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from make_materials import COINS, write_dataset

# The preset was tuned on another.
SEED = 2


class Materials(unittest.TestCase):
    def test_strokes_on_three_coins_find_each_of_the_24_and_nothing_else(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        write_dataset(folder, SEED)
        command = "batch images --scribbles scribbles -o results --preset materials".split()
        subprocess.run([os.environ["DAUB"], *command], cwd=folder, check=True)
        for number in range(8):
            found = np.array(Image.open(folder / f"results/coins_{number}.png")) == 2
            regions, count = ndimage.label(found, np.ones((3, 3)))
            self.assertEqual(count, len(COINS), number)
            self.assertCountEqual([regions[y, x] for x, y in COINS], range(1, count + 1), number)


unittest.main()
