"""Several runs into one folder, and the files that a folder of images may hold."""

import json
import shutil
import unittest
import zipfile
from pathlib import Path

import numpy as np
import yaml
from cases import COLOUR, GREY, STROKES, TRUTH, CommandCase

FIXTURES = Path(__file__).parents[2] / "io/fixtures"
COMMON = ("coco", "csv", "yolo", "voc", "cvat", "palette", "probabilities")


class Runs(CommandCase):
    def job(self, name, stem="a", ids=(0, 1, 2), pixels=GREY):
        self.write(f"{name}/images/{stem}.png", pixels)
        self.write(f"{name}/strokes/{stem}.png", np.uint8(ids)[STROKES])

    def batch(self, name, flags="", status=0, out="out"):
        return self.daub(f"batch {name}/images --scribbles {name}/strokes -o {out} {flags}", status)

    def assert_refused(self, name, flags, cause):
        before = self.files_in("out")
        self.assertIn(cause, self.batch(name, flags, 1).stderr)
        self.assertEqual(self.files_in("out"), before)

    def yolo_names(self, stem):
        names = yaml.safe_load((self.folder / "out/data.yaml").read_text())["names"]
        return [
            names[int(row.split()[0])]
            for row in (self.folder / f"out/labels/{stem}.txt").read_text().splitlines()
        ]

    def test_a_run_in_which_every_image_fails_changes_nothing(self):
        self.job("job")
        for kind in COMMON:
            self.batch("job", f"--format {kind}", out=kind)
        self.write("job/images/a.png", b"broken")
        for kind in COMMON:
            before = self.files_in(kind)
            self.batch("job", f"--format {kind} --min-area 5 --background 1", 1, kind)
            self.assertEqual(self.files_in(kind), before, kind)

    def test_an_image_that_fails_keeps_its_result_under_the_new_classes(self):
        self.job("job", "a")
        self.job("job", "b")
        for kind in ("coco", "yolo"):
            self.batch("job", f"--format {kind}")
        self.write("job/images/b.png", b"broken")
        for kind in ("coco", "yolo"):
            self.batch("job", f"--format {kind} --background 1", 1)
        self.assertEqual((self.yolo_names("a"), self.yolo_names("b")), (["Label 2"], ["Label 1", "Label 2"]))
        coco = self.json_in("out/annotations.json")
        self.assertEqual(
            [(each["image_id"], each["category_id"]) for each in coco["annotations"]],
            [(1, 2), (2, 1), (2, 2)],
        )
        self.assertEqual([each["id"] for each in coco["categories"]], [1, 2])

    def test_an_earlier_result_never_gets_another_labels_name(self):
        self.job("job", "a")
        self.job("job", "b")
        self.batch("job", "--format coco --label-name 1=ground --label-name 2=cell")
        self.write("job/images/b.png", b"broken")
        errors = self.batch("job", "--format coco --label-name 2=ground --label-name 1=cell", 1).stderr
        self.assertIn("the earlier result of b is left out", errors)
        self.assertEqual(
            [each["file_name"] for each in self.json_in("out/annotations.json")["images"]], ["a.png"]
        )

    def test_an_image_is_listed_once_and_keeps_its_number(self):
        self.job("monday", "m")
        self.job("tuesday", "t")
        for name in ("monday", "tuesday", "monday"):
            self.batch(name, "--format coco")
        images = self.json_in("out/annotations.json")["images"]
        self.assertEqual([(each["id"], each["file_name"]) for each in images], [(1, "m.png"), (2, "t.png")])

    def test_a_second_batch_adds_to_the_first(self):
        self.job("monday", "m", (0, 2, 5))
        self.job("tuesday", "t", (0, 1, 3))
        for kind in ("csv", "coco", "yolo", "cvat"):
            self.batch("monday", f"--format {kind} --label-name 5=cell")
        rows = (self.folder / "out/labels/m.txt").read_text()
        for kind in ("csv", "coco", "yolo", "cvat"):
            self.batch("tuesday", f"--format {kind} --min-area 2")
        self.assertEqual(
            [row["label_name"] for row in self.rows_in("out/regions.csv")],
            ["Label 2", "cell", "Label 1", "Label 3"],
        )
        self.assertEqual(
            [each["file_name"] for each in self.json_in("out/annotations.json")["images"]], ["m.png", "t.png"]
        )
        self.assertEqual((self.folder / "out/labels/m.txt").read_text(), rows)
        self.assertEqual(
            self.yolo_names("m") + self.yolo_names("t"), ["Label 2", "cell", "Label 1", "Label 3"]
        )
        with zipfile.ZipFile(self.folder / "out/annotations.zip") as archive:
            self.assertEqual(archive.read("ImageSets/Segmentation/default.txt"), b"m\nt\n")

    def test_a_colour_keeps_its_id_in_a_second_batch(self):
        self.job("monday", "m", [(0, 0, 0), (255, 0, 0), (0, 0, 255)])
        self.job("tuesday", "t", [(0, 0, 0), (0, 255, 0), (0, 0, 255)])
        self.batch("monday")
        self.batch("tuesday")
        self.assert_agrees(self.read("out/t.png"), 4 - TRUTH)

    def test_a_run_that_would_spoil_the_first_is_refused(self):
        self.job("monday")
        self.job("namesake", pixels=COLOUR)
        self.job("tuesday", "t")
        for kind in ("png", "csv", "probabilities"):
            self.batch("monday", f"--format {kind} --label-name 2=cell")
        self.assert_refused("namesake", "--format csv", "has the result of")
        self.assert_refused("namesake", "--format csv --resume", "has the result of")
        self.assert_refused("monday", "--format overlay", "in the format png")
        self.assert_refused("tuesday", "--format csv --label-name 2=pore", '"cell" as label 2')
        self.assert_refused("tuesday", "--format csv --background 1", "no background")
        self.assert_refused("tuesday", "--format tiff", "another labels.json")
        shutil.rmtree(self.folder / "out/.daub-parts")
        self.assert_refused("tuesday", "--format csv", "without its .daub-parts")

    def test_parts_of_version_1_are_added_to_but_not_resumed(self):
        self.write("out/.daub-parts/csv/old.entry", (FIXTURES / "version-1.entry").read_bytes())
        self.job("job", ids=(0, 1, 3))
        self.assert_refused("job", "--format csv --background 1 --label-name 2=pore", "as label 2")
        self.batch("job", "--format csv --background 1")
        rows = [(row["image"], row["label_name"]) for row in self.rows_in("out/regions.csv")]
        self.assertEqual(rows, [("old.png", 'a "cell"'), ("a.png", "Label 3")])
        self.job("job", "old")
        self.assertEqual(
            json.loads(self.batch("job", "--format csv --background 1 --resume").stdout)["skipped"], 0
        )

    def test_only_what_was_made_from_the_same_inputs_is_resumed(self):
        def skips(flags=""):
            return json.loads(self.batch("job", f"--resume {flags}").stdout)["skipped"] == 1

        self.job("job")
        self.assertEqual((skips(), skips()), (False, True))
        for flags in ("--lambda 9", "--format palette", "--format overlay", "--with-images", ""):
            self.assertEqual((skips(flags), skips(flags)), (False, True), flags)
        for change in (
            lambda: self.job("job", ids=(0, 2, 1)),
            lambda: self.write("job/images/a.png", COLOUR),
            lambda: self.write("out/a.png", TRUTH),
        ):
            change()
            self.assertEqual((skips(), skips()), (False, True))
            self.assert_agrees(self.read("out/a.png"), 3 - TRUTH)

    def test_another_model_is_not_resumed(self):
        self.write("new/b.png", GREY[::-1])
        for ids in ((0, 1, 2), (0, 2, 1)):
            self.job("job", ids=ids)
            (self.folder / "p.daub").unlink(missing_ok=True)
            self.daub("project job/images --scribbles job/strokes -o p.daub")
            self.daub("batch new --model p.daub -o out --resume")
            self.assertEqual(self.read("out/b.png")[32, 36], ids[2])

    def test_a_control_character_fails_only_its_own_image(self):
        self.job("job", "a\x01")
        self.job("job", "b")
        self.assertIn("control character", self.batch("job", "--format cvat", 1).stderr)
        with zipfile.ZipFile(self.folder / "out/annotations.zip") as archive:
            self.assertIn("SegmentationClass/b.png", archive.namelist())


class Names(CommandCase):
    def test_images_are_found_by_content_paired_by_name_and_counted_as_people_do(self):
        pairs = {
            "1.png": "1_mask.png",
            "2.ome.tif": "2.png",
            "3.btf": "3.tif",
            "4.npy": "Mask-4.png",
            "5.gif": "5_scribbles.npy",
            "10.jpg": "10.jpg.png",
        }
        for image, strokes in pairs.items():
            self.write(f"images/{image}", GREY)
            self.write(f"strokes/{strokes}", STROKES)
        self.write("images/11.scan", GREY, format="TIFF")
        self.write("strokes/11.png", STROKES)
        for name in ("images/notes.txt", "images/1.npy", "strokes/1_2.png"):
            self.write(name, b"other")
        errors = self.daub("batch images --scribbles strokes -o out --format coco").stderr
        self.assertEqual(
            [each["file_name"] for each in self.json_in("out/annotations.json")["images"]],
            [*pairs, "11.scan"],
        )
        for name in ("notes.txt", "1.npy", "1_2.png"):
            self.assertIn(f"{name} is left out", errors)

    def test_masks_may_lie_among_their_images_and_an_unreadable_format_fails_by_name(self):
        self.write("all/a.png", GREY)
        self.write("all/a_mask.png", STROKES)
        self.write("all/b.czi", b"ZISRAWFILE")
        summary = json.loads(self.daub("batch all --scribbles all -o out", 1).stdout)
        self.assertEqual(
            (summary["written"], [each["image"] for each in summary["failed"]]), (1, ["all/b.czi"])
        )
        self.assert_agrees(self.read("out/a.png"))


unittest.main()
