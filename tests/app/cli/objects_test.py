"""Objects and their measurements from the command line, against scikit-image."""

import unittest

import numpy as np
import tifffile
from cases import CommandCase
from pycocotools import mask as coco_mask
from scipy import ndimage
from skimage import draw, measure

SHAPE = (150, 220)


def disc(x, y, radius=14):
    rows, columns = np.mgrid[: SHAPE[0], : SHAPE[1]]
    return np.hypot(columns - x, rows - y) < radius


CENTRES = [(30, 30), (54, 34), (120, 30), (180, 100), (180, 124), (70, 110), (4, 80)]
INSTANCES = sum(
    (index + 1) * (disc(*centre) & ~np.any([disc(*other) for other in CENTRES[:index]], axis=0))
    for index, centre in enumerate(CENTRES)
).astype(np.uint16)
NOISE = np.random.default_rng(0).integers(0, 400, SHAPE)


class Objects(CommandCase):
    def paint(self, mask, name="a"):
        """Every pixel, so that the result is known."""
        self.write(f"set/images/{name}.png", np.uint16(np.where(mask, 3000, 800) + NOISE))
        self.write(f"set/scribbles/{name}.png", np.uint8(mask + 1))

    def run_on_one(self, flags):
        return self.daub(f"segment set/images/a.png --scribbles set/scribbles/a.png --preset objects {flags}")

    def ids(self, flags):
        self.run_on_one(f"{flags} --format objects -o ids.tif")
        return tifffile.imread(self.folder / "ids.tif")

    def test_split_gives_each_disc_an_id_and_the_ground_none(self):
        self.paint(INSTANCES > 0)
        ids = self.ids("--split 2")
        self.assertEqual(ids.dtype, np.uint32)
        np.testing.assert_array_equal(ids > 0, INSTANCES > 0)
        self.assertEqual(sorted(ids[y, x] for x, y in CENTRES), list(range(1, 8)))
        self.assertEqual(self.ids("--background 1").max(), 5)

    def test_filters_leave_the_other_ids_as_they_are(self):
        self.paint(INSTANCES > 0)
        every = self.ids("--split 2")
        inner = np.where(every == every[80, 4], 0, every)
        np.testing.assert_array_equal(self.ids("--split 2 --exclude-edge"), inner)
        np.testing.assert_array_equal(self.ids("--split 2 --min-area 500"), inner)
        np.testing.assert_array_equal(self.ids("--split 2 --max-area 500"), every - inner)

    def test_every_instance_format_has_the_same_ids(self):
        self.paint(INSTANCES > 0)
        flags = "--split 2 --exclude-edge"
        ids = self.ids(flags)
        batch = f"batch set/images --scribbles set/scribbles --preset objects {flags} --run-lengths"
        for name in ("coco", "voc", "labelme", "csv"):
            self.daub(f"{batch} --format {name} -o {name}")
        np.testing.assert_array_equal(self.read("voc/SegmentationObject/a.png"), ids)
        for annotation in self.json_in("coco/annotations.json")["annotations"]:
            np.testing.assert_array_equal(
                coco_mask.decode(annotation["segmentation"]), ids == annotation["id"]
            )
        expected = list(np.unique(ids)[1:])
        self.assertEqual([shape["group_id"] for shape in self.json_in("labelme/a.json")["shapes"]], expected)
        self.assertEqual([int(row["region"]) for row in self.rows_in("csv/regions.csv")], expected)

    def test_measurements_are_those_of_regionprops(self):
        mask = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=SHAPE), 3) > 0.07
        mask[:12, :30] = False
        mask[2:7, 2:7] = mask[2, 10:20] = mask[2:9, 24] = mask[9, 2] = True
        self.paint(mask)
        ids = self.ids("--background 1")
        self.run_on_one("--background 1 --pixel-size 0.25um -o table.csv")
        regions = measure.regionprops(ids, self.read("set/images/a.png"))
        self.assertGreater(len(regions), 20)
        for region, row in zip(regions, self.rows_in("table.csv"), strict=True):
            top, left, bottom, right = region.bbox
            expected = {
                "region": region.label,
                "area": region.area,
                "perimeter": region.perimeter_crofton,
                "equivalent_diameter": region.equivalent_diameter_area,
                "major_axis": region.axis_major_length,
                "minor_axis": region.axis_minor_length,
                "circularity": 4 * np.pi * region.area / region.perimeter_crofton**2,
                "mean_1": region.intensity_mean,
                "touches_edge": min(top, left, SHAPE[0] - bottom, SHAPE[1] - right) == 0,
                "calibrated_area": region.area / 16,
                "calibrated_major_axis": region.axis_major_length / 4,
            }
            for column, value in expected.items():
                self.assertAlmostEqual(float(row[column]), value, delta=1e-6 * (1 + value), msg=column)
            # Where the moments along both axes are equal, scikit-image has changed its sign between versions.
            if not np.isclose(region.inertia_tensor[0, 0], region.inertia_tensor[1, 1]):
                self.assertAlmostEqual(np.sin(float(row["orientation"]) - region.orientation), 0)
            self.assertEqual(row["unit"], "µm")

    def test_a_folder_gets_a_table_of_images(self):
        self.paint(INSTANCES > 0, "a")
        self.paint(disc(100, 70, 40), "b")
        self.daub(
            "batch set/images --scribbles set/scribbles --preset objects --split 2 --label-name 2==cell "
            "--pixel-size '2 nm' --format csv -o out"
        )
        first, second = self.rows_in("out/images.csv")
        self.assertEqual([first["image"], first["'=cell count"], second["'=cell count"]], ["a.png", "7", "1"])
        self.assertAlmostEqual(float(first["'=cell fraction"]), (INSTANCES > 0).mean())
        self.assertEqual(int(second["Label 1 calibrated_area"]), 4 * (~disc(100, 70, 40)).sum())
        self.assertEqual(len(self.rows_in("out/regions.csv")), 8)

    def test_polygons_are_short_and_within_the_tolerance(self):
        mask = (disc(100, 70, 60) & ~disc(90, 70, 15)) | disc(200, 20, 4)
        mask[draw.line(140, 5, 100, 30)] = True
        self.paint(mask)
        ids = self.ids("--background 1")
        found = {}
        for flags in ("", "--simplify 0"):
            self.run_on_one(f"--background 1 {flags} -o a.json")
            found[flags] = [each["segmentation"] for each in self.json_in("a.json")["annotations"]]
        self.assertLess(4 * len(found[""][0][0]), len(found["--simplify 0"][0][0]))
        self.assertEqual(found[""][1:], found["--simplify 0"][1:])
        filled = coco_mask.decode(coco_mask.frPyObjects(found[""][0], *SHAPE))[..., 0] > 0
        from_outline = ndimage.distance_transform_edt(ids == 1) + ndimage.distance_transform_edt(ids != 1)
        self.assertLessEqual(from_outline[filled != (ids == 1)].max(), 1.5)

    def test_evaluate_scores_objects_against_the_instances(self):
        self.paint(INSTANCES > 0)
        self.write("set/truth/a.png", np.uint8((INSTANCES > 0) + 1))
        self.write("set/instances/a.png", np.uint16(300 * INSTANCES + 9999 * disc(130, 130, 5)))
        table = self.daub("evaluate set --preset objects --split 2 --report r.json").stdout
        overall = self.json_in("r.json")["overall"]
        self.assertAlmostEqual(overall["object-f1"], 2 * 7 / (7 + 8))
        self.assertAlmostEqual(overall["count-error"], 1 / 8)
        self.assertRegex(table, r"a +7 +8 +0.9333 +12.5%")

    def test_bad_flags_are_named(self):
        self.paint(INSTANCES > 0)
        for flags, cause in {
            "--split 3": "no such label",
            "--split 1 --background 1": "that is the background",
            "--pixel-size 0.25": "such as 0.25um",
            "--pixel-size -1um": "such as 0.25um",
            "--min-area 9 --max-area 5": "below the least",
        }.items():
            done = self.daub(f"segment set/images/a.png --scribbles set/scribbles/a.png {flags} -o a.csv", 1)
            self.assertIn(cause, done.stderr)

    def test_an_export_names_unreviewed_images_and_can_take_them_out_again(self):
        self.paint(INSTANCES > 0, "a")
        self.paint(disc(100, 70), "b")
        (self.folder / "set/scribbles/b.png").unlink()
        self.daub("project set/images --scribbles set/scribbles --preset materials --split 2 -o work.daub")
        self.assertRegex(self.daub("export work.daub --format yolo -o out").stderr, "b.png: .*not reviewed")
        self.daub("export work.daub --format yolo --reviewed-only -o out")
        self.assertEqual([path.name for path in self.files_in("out/labels")], ["a.txt"])
        self.assertEqual((self.folder / "out/train.txt").read_text(), "./images/a.png\n")


if __name__ == "__main__":
    unittest.main()
