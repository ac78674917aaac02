"""Images that are solved in tiles, and written as pyramids."""

import unittest

import numpy as np
import tifffile
import zarr
from cases import CommandCase
from scipy import ndimage

RANDOM = np.random.default_rng(4)
TRUTH = np.uint8(ndimage.gaussian_filter(RANDOM.normal(size=(500, 1100)), 14) > 0) + 1
COLOURS = np.array([(0, 0, 0), (215, 170, 200), (130, 80, 160)])
PIXELS = np.uint8(np.clip(COLOURS[TRUTH] + RANDOM.normal(0, 20, (*TRUTH.shape, 3)), 0, 255))
STROKES = np.zeros_like(TRUTH)
STROKES[100:104], STROKES[400:404] = TRUTH[100:104], TRUTH[400:404]
JOB = "segment slide.tif --scribbles strokes.png --tile"


class Slides(CommandCase):
    def setUp(self):
        super().setUp()
        self.write("slide.tif", PIXELS, tile=(128, 128))
        self.write("strokes.png", STROKES)

    def labels(self, name="labels.ome.tif"):
        return tifffile.imread(self.folder / name)

    def tiles_waiting(self):
        return [path for path in self.folder.glob(".*.tiles/*/*") if path.name.isdigit()]

    def test_tiles_agree_with_one_piece_in_both_pyramids(self):
        self.daub(f"{JOB} 0 -o whole.tif")
        self.daub(f"{JOB} 200 -o labels.ome.tif")
        self.daub(f"{JOB} 200 -o labels.ome.zarr")
        self.assert_agrees(self.labels(), TRUTH, margin=3)
        self.assertGreaterEqual(np.mean(self.labels() == self.labels("whole.tif")), 0.999)
        group = zarr.open(self.folder / "labels.ome.zarr", "r")
        with tifffile.TiffFile(self.folder / "labels.ome.tif") as file:
            levels = [level.asarray() for level in file.series[0].levels]
        self.assertEqual([level.shape for level in levels], [(500, 1100), (250, 550)])
        np.testing.assert_array_equal(levels[1], levels[0][1::2, 1::2])
        for number, level in enumerate(levels):
            np.testing.assert_array_equal(group[number], level)
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_the_last_shard_writes_what_one_job_would(self):
        self.daub(f"{JOB} 200 -o single.ome.tif")
        for shard in (3, 1):
            self.daub(f"{JOB} 200 --shard {shard}/3 -o labels.ome.tif")
        self.assertFalse((self.folder / "labels.ome.tif").exists())
        self.assertEqual(len(self.tiles_waiting()), 12)
        self.daub(f"{JOB} 200 --shard 2/3 -o labels.ome.tif")
        np.testing.assert_array_equal(self.labels(), self.labels("single.ome.tif"))
        self.assertEqual(self.tiles_waiting(), [])

    def test_a_run_takes_up_tiles_that_are_left_but_only_for_the_same_strokes(self):
        self.daub(f"{JOB} 200 --shard 1/2 -o labels.ome.tif")
        self.tiles_waiting()[0].write_bytes(b"spoilt")
        self.assertIn("delete it", self.daub(f"{JOB} 200 -o labels.ome.tif", status=1).stderr)
        self.write("strokes.png", np.uint8([0, 2, 1])[STROKES])
        self.daub(f"{JOB} 200 -o labels.ome.tif")
        self.assert_agrees(self.labels(), 3 - TRUTH, margin=3)

    def test_past_the_limit_it_is_refused(self):
        zarr.create((1_000_001, 8), dtype="u1", store=self.folder / "long.zarr")
        complaint = self.daub("segment long.zarr --scribbles strokes.png -o labels.ome.tif", status=1).stderr
        self.assertIn("over the limit of 1000000 pixels a side", complaint)


if __name__ == "__main__":
    unittest.main()
