"""Volumes and time series go in as libraries write them, and those libraries read the results."""

import unittest

import h5py
import mrcfile
import nibabel
import numpy as np
import tifffile
import zarr
from cases import DISC, GREY, CommandCase
from scipy import ndimage
from skimage import measure

Z, Y, X = np.mgrid[:20, :48, :64]
BALL = np.sqrt((2 * Z - 20) ** 2 + (Y - 24) ** 2 + (X - 26) ** 2) < 14
VOXELS = np.uint16(np.where(BALL, 1700, 600) + np.random.default_rng(0).integers(-80, 80, BALL.shape))
STROKES = np.zeros(BALL.shape, np.uint8)
STROKES[10, 2:5, 5:60] = STROKES[10, 5:45, 55:58] = 1
STROKES[10, 23:26, 17:36] = 2
SIZES = {"PhysicalSizeX": 0.5, "PhysicalSizeY": 0.5, "PhysicalSizeZ": 1.0}
PAINTED = "--scribbles strokes.tif"


class VolumeCase(CommandCase):
    def setUp(self):
        super().setUp()
        self.write("ball.ome.tif", VOXELS, metadata={"axes": "ZYX"} | SIZES)
        self.write("strokes.tif", STROKES)

    def solve(self, image="ball.ome.tif", flags=PAINTED, output="labels.tif"):
        self.daub(f"segment {image} {flags} -o {output}")
        return self.folder / output

    def labels(self, *arguments):
        return tifffile.imread(self.solve(*arguments))

    def assert_refused(self, arguments, cause):
        before = self.files_in(".")
        complaint = self.daub(arguments, status=1).stderr
        self.assertRegex(complaint, rf"\Adaub: [^\n]*{cause}[^\n]*\n\Z")
        self.assertEqual(self.files_in("."), before)


class Results(VolumeCase):
    def test_strokes_on_one_slice_find_the_ball(self):
        self.assert_agrees(self.labels(), BALL + 1)

    def test_each_format_holds_the_same_labels_and_the_spacing(self):
        with tifffile.TiffFile(self.solve()) as file:
            labels = file.asarray()
            self.assertEqual(file.series[0].axes, "ZYX")
            self.assertEqual(file.imagej_metadata["spacing"], 1)
            self.assertEqual(np.divide(*file.pages[0].tags["XResolution"].value), 2)
        with tifffile.TiffFile(self.solve(output="labels.ome.tif")) as file:
            np.testing.assert_array_equal(file.asarray(), labels)
            pixels = tifffile.xml2dict(file.ome_metadata)["OME"]["Image"]["Pixels"]
            self.assertEqual({key: pixels[key] for key in SIZES}, SIZES)
            self.assertEqual((file.series[0].axes, pixels["PhysicalSizeZUnit"]), ("ZYX", "µm"))

        group = zarr.open(self.solve(output="labels.ome.zarr"), "r")
        np.testing.assert_array_equal(group["0"], labels)
        (pyramid,) = group.attrs["multiscales"]
        self.assertEqual(pyramid["axes"][0], {"name": "z", "type": "space", "unit": "micrometer"})
        self.assertEqual(pyramid["datasets"][0]["coordinateTransformations"][0]["scale"], [1, 0.5, 0.5])

        image = nibabel.load(self.solve(output="labels.nii.gz"))
        np.testing.assert_array_equal(image.get_fdata().T, labels)
        self.assertEqual(
            (image.header.get_zooms(), image.header.get_xyzt_units()[0]), ((0.5, 0.5, 1), "micron")
        )
        np.testing.assert_array_equal(np.load(self.solve(output="labels.npy")), labels)

    def test_nifti_keeps_its_orientation_and_mirrored_strokes_are_refused(self):
        world = np.array([[0, -0.5, 0, 10], [0.5, 0, 0, -20], [0, 0, -1, 30], [0, 0, 0, 1]])
        for name, voxels, flip in [("ball", VOXELS, 1), ("same", STROKES, 1), ("flipped", STROKES, -1)]:
            nibabel.save(nibabel.Nifti1Image(voxels.T, world * [flip, 1, 1, 1]), self.folder / f"{name}.nii")
        image = nibabel.load(self.solve("ball.nii", "--scribbles same.nii", "labels.nii"))
        np.testing.assert_allclose([image.get_sform(), image.get_qform()], [world, world], atol=1e-6)
        np.testing.assert_array_equal(image.get_fdata().T, self.labels())
        self.assert_refused("segment ball.nii --scribbles flipped.nii -o other.nii", "mirrored")

    def test_the_table_and_the_mesh_measure_the_ball(self):
        ball = self.labels() == 2
        self.solve(flags=f"{PAINTED} --background 1", output="objects.csv")
        (row,) = self.rows_in("objects.csv")
        self.assertEqual((int(row["voxels"]), row["unit"]), (ball.sum(), "µm"))
        self.assertAlmostEqual(float(row["volume"]), ball.sum() / 4)
        self.assertAlmostEqual(float(row["mean_1"]), VOXELS[ball].mean(), 2)
        smooth = ndimage.gaussian_filter(1.0 * ball, (0.5, 1, 1))
        surface = measure.mesh_surface_area(*measure.marching_cubes(smooth, 0.5, spacing=(1, 0.5, 0.5))[:2])
        self.assertAlmostEqual(float(row["surface"]) / surface, 1, delta=0.05)

        mesh = self.solve(flags=f"{PAINTED} --background 1", output="ball.stl").read_bytes()
        corners = np.frombuffer(mesh, "3f4,(3,3)f4,u2", offset=84)["f1"]
        # Only a closed surface that faces outwards encloses this much.
        self.assertAlmostEqual(np.linalg.det(corners).sum() / 6 / float(row["volume"]), 1, delta=0.03)

    def test_a_time_series_keeps_its_axes(self):
        frames = np.stack([np.roll(VOXELS, 4 * time, 2) for time in range(3)])
        self.write("series.tif", frames, imagej=True, metadata={"axes": "TZYX"})
        self.write("first.tif", np.stack([STROKES, 0 * STROKES, 0 * STROKES]))
        for output in ("labels.tif", "labels.ome.tif"):
            with tifffile.TiffFile(
                self.solve("series.tif", "--scribbles first.tif --spacing 2,1,1", output)
            ) as file:
                self.assertEqual(file.series[0].axes, "TZYX")
                self.assert_agrees(file.asarray()[2], np.roll(BALL, 8, 2) + 1)

    def test_a_setting_for_pictures_is_named_as_idle(self):
        told = self.daub(f"segment ball.ome.tif {PAINTED} --sigma 0.1 --lambda 300 -o labels.tif").stderr
        self.assertIn("has no use for sigma)", told)

    def test_a_format_for_pictures_is_refused(self):
        self.assert_refused(f"segment ball.ome.tif {PAINTED} -o labels.png", "choose.*ome-tiff")

    def test_only_a_folder_of_daubs_own_is_replaced(self):
        self.solve(output="labels.zarr")
        self.solve(output="labels.zarr")
        zarr.save_array(self.folder / "other.zarr", VOXELS)
        self.assert_refused(f"segment ball.ome.tif {PAINTED} -o other.zarr", "has not written")


class Inputs(VolumeCase):
    def test_every_container_gives_the_same_labels(self):
        self.write("turned.npy", VOXELS.transpose(2, 0, 1))
        self.write("turned-strokes.npy", STROKES.transpose(2, 0, 1))
        zarr.save_array(self.folder / "ball.zarr", VOXELS)
        with h5py.File(self.folder / "ball.h5", "w") as file:
            file["raw"], file["strokes"] = VOXELS, STROKES
        with mrcfile.new(self.folder / "ball.mrc", VOXELS) as file:
            file.voxel_size = (3, 3, 6)
        for z, pixels in enumerate(VOXELS):
            self.write(f"slices/z{z}.png", pixels)
        expected = self.labels()
        for image, flags in [
            ("turned.npy", "--scribbles turned-strokes.npy --axes XZY --spacing 2,1,1"),
            ("ball.zarr/", f"{PAINTED} --spacing 1,0.5,0.5um"),
            ("ball.h5/raw", "--scribbles ball.h5/strokes --spacing 2,1,1"),
            ("ball.mrc", PAINTED),
            ("slices", f"{PAINTED} --spacing 2,1,1"),
        ]:
            with self.subTest(image):
                np.testing.assert_array_equal(self.labels(image, flags), expected)
        self.assert_refused(f"segment ball.h5 {PAINTED} -o labels.tif", "several datasets.*raw.*strokes")

    def test_page_still_takes_one_slice_as_a_picture(self):
        self.write("flat.png", STROKES[10])
        self.assert_agrees(self.segment("ball.ome.tif", "--page 11 --scribbles flat.png"), BALL[10] + 1)

    def test_channels_of_an_ome_picture_are_joined_and_its_pixel_size_kept(self):
        self.write("two.ome.tif", np.stack([0 * GREY, GREY]), metadata={"axes": "CYX"} | SIZES)
        self.daub("segment two.ome.tif --scribbles strokes.png --background 1 -o objects.csv")
        (row,) = self.rows_in("objects.csv")
        self.assertAlmostEqual(float(row["calibrated_area"]) / (DISC.sum() / 4), 1, delta=0.03)

    def test_what_is_unclear_or_wrong_is_named(self):
        self.write("four.npy", np.stack([VOXELS, VOXELS]))
        self.write("short.tif", STROKES[:19])
        whole = (self.folder / "ball.ome.tif").read_bytes()
        self.write("cut.ome.tif", whole[: len(whole) // 2])
        for arguments, cause in [
            (f"four.npy {PAINTED}", "--axes TZYX"),
            (f"ball.ome.tif {PAINTED} --axes ZCYX", "do not suit its shape"),
            ("ball.ome.tif --scribbles short.tif", "64 x 48 x 19 but the image is 64 x 48 x 20"),
            (f"cut.ome.tif {PAINTED}", "cut.ome.tif: damaged"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(f"segment {arguments} -o labels.tif", cause)


class Collections(VolumeCase):
    def setUp(self):
        super().setUp()
        for name, shift in [("a", 0), ("b", 9)]:
            self.write(f"set/images/{name}.tif", np.roll(VOXELS, shift, 2))
            self.write(f"set/truth/{name}.tif", np.uint8(np.roll(BALL, shift, 2) + 1))
        self.write("set/scribbles/a.tif", STROKES)

    def test_a_project_exports_its_volume_and_teaches_others(self):
        self.daub("project set/images/a.tif --scribbles strokes.tif --spacing 2,1,1 -o work.daub")
        self.daub("export work.daub -o out")
        np.testing.assert_array_equal(tifffile.imread(self.folder / "out/a.ome.tif"), self.labels())
        other = self.labels("set/images/b.tif", "--model work.daub --spacing 2,1,1")
        self.assert_agrees(other, np.roll(BALL, 9, 2) + 1)

    def test_batch_and_evaluate_take_volumes(self):
        self.write("set/scribbles/b.tif", np.roll(STROKES, 6, 2))
        self.daub("batch set/images --scribbles set/scribbles --spacing 2,1,1 -o out")
        dices = []
        for name in "ab":
            labels = tifffile.imread(self.folder / f"out/{name}.ome.tif")
            truth = tifffile.imread(self.folder / f"set/truth/{name}.tif")
            self.assert_agrees(labels, truth)
            for found, true in ((labels == 1, truth == 1), (labels == 2, truth == 2)):
                dices.append(2 * (found & true).sum() / (found.sum() + true.sum()))
        mean = self.daub("evaluate set --spacing 2,1,1").stdout.splitlines()[-1]
        self.assertIn(f"{np.mean(dices):.4f}", mean)


if __name__ == "__main__":
    unittest.main()
