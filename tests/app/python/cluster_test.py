"""A Dask array's prediction is lazy, and equals that of the whole array in one process."""

import unittest

import dask.array as da
import daub
import numpy as np
import zarr
from distributed import Client, LocalCluster
from scenes import PHOTO, STROKES, Case, discs, photo, strokes_on


def faint(truth, seed):
    """So noisy that a block's labels depend on what lies round it, and unevenly lit."""
    light = np.linspace(0, 150, truth.shape[-1])
    return np.uint16(1000 + 200 * truth + light + np.random.default_rng(seed).normal(0, 150, truth.shape))


BALLS = discs((24, 64, 96))
STACK = faint(discs((24, 70, 330), seed=1), 1)
SLIDE = faint(discs((300, 410), seed=2), 2)


class Lazy(Case):
    @classmethod
    def setUpClass(cls):
        cls.solid = daub.Model(faint(BALLS, 0), strokes_on(BALLS), spacing=(2, 1, 1))
        cls.flat = daub.Model(faint(discs(), 0), STROKES)

    def test_two_workers_segment_a_zarr_store(self):
        with (
            LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
            Client(cluster),
        ):
            for model, image, given in (
                (self.solid, STACK, {}),
                (self.flat, SLIDE, {"tiled": True}),
                (self.flat, SLIDE, {}),
            ):
                da.from_array(image, 64).to_zarr("image.zarr", mode="w")
                model.predict(da.from_zarr("image.zarr"), **given).to_zarr("labels.zarr", mode="w")
                expected = model.predict(image, **given)
                self.assertEqual(set(np.unique(expected)), {1, 2})
                self.assert_same(zarr.load("labels.zarr"), expected)

    def test_a_corner_of_a_huge_image_reads_little_of_it(self):
        read = []

        def block(block_id=None):
            read.append(block_id)
            return SLIDE[:256, :256]

        image = da.map_blocks(block, chunks=((256,) * 100,) * 2, meta=SLIDE[:0, :0])
        labels = self.flat.predict(image)
        self.assertEqual((labels.chunks, labels.dtype, read), (image.chunks, np.uint8, []))
        self.assertGreater(np.mean(labels[:200, :200].compute() == discs((200, 200), seed=2) + 1), 0.8)
        # Four blocks for each of the survey's 57 patches, and the corner's own.
        self.assertLessEqual(len(set(read)), 4 * 57 + 4)

    def test_other_axes(self):
        series = np.stack([STACK[:10, :, :90], STACK[10:20, :, :90]]).T
        self.assert_same(
            self.solid.predict(da.from_array(series, (50, 30, 4, 1)), axes="XYZT").compute(),
            self.solid.predict(series, axes="XYZT"),
        )
        model = daub.Model(PHOTO, STROKES)
        pictures = np.moveaxis(np.stack([photo(discs(seed=seed)) for seed in (1, 2)]), 3, 1)
        for tiled in False, True:
            lazy = model.predict(da.from_array(pictures, (2, 1, 50, 50)), tiled=tiled)
            self.assert_same(lazy.compute(), model.predict(pictures, tiled=tiled))

    def test_a_slide_that_was_painted_at_a_coarse_level(self):
        truth = discs((66, 66)).repeat(32, 0).repeat(32, 1)
        strokes = np.zeros(truth.shape, np.uint8)
        strokes[480:540] = truth[480:540] + 1
        model = daub.Model(faint(truth, 0), strokes, classifier=False)
        image = faint(truth[5:1400, 300:1801], 1)
        lazy = model.predict(da.from_array(image, 701), tiled=True)
        self.assert_same(lazy.compute(), model.predict(image, tiled=True))

    def test_faults_show_before_any_work(self):
        for cause, image in [
            ("other channels", da.zeros((9000, 9000, 3))),
            ("complex", da.zeros((50, 50), dtype=complex)),
            ("unknown", da.zeros((50, 50))[da.ones(50) > 0]),
        ]:
            with self.subTest(cause), self.refuses(cause):
                self.flat.predict(image)


if __name__ == "__main__":
    unittest.main()
