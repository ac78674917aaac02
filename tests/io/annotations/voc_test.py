"""Pascal VOC folders and CVAT's zip, read by index with Pillow and by colour with OpenCV."""

import unittest
import zipfile

import cv2
import numpy as np

from jobs import NAMED_LABELS, NAMED_MAP, ExportCase, Refused, instances, maps, read


class Voc(ExportCase):
    def labelmap(self, folder):
        """Names and colours, by the rules of CVAT's parser."""
        with open(folder / "labelmap.txt", encoding="utf-8") as file:
            rows = [line.split(":") for line in map(str.strip, file) if line and not line.startswith("#")]
        self.assertEqual({len(row) for row in rows}, {4})
        colours = {row[0]: tuple(map(int, row[1].split(","))) for row in rows}
        self.assertEqual(len(set(colours.values())), len(rows))
        return colours

    def names_by_colour(self, folder, stem):
        names = {colour[::-1]: name for name, colour in self.labelmap(folder).items()}
        return [
            [names[tuple(pixel)] for pixel in row]
            for row in cv2.imread(f"{folder}/SegmentationClass/{stem}.png")
        ]

    def check(self, folder, subset, every):
        """With label 3 as the background, and objects of two pixels or more."""
        for_cvat = subset == "default"
        stems = (folder / f"ImageSets/Segmentation/{subset}.txt").read_text().splitlines()
        for stem, ids in zip(stems, every, strict=True):
            classes = read(folder / f"SegmentationClass/{stem}.png")
            names = np.array(list(self.labelmap(folder)))[classes]
            self.assert_same(names, np.where(ids == 3, "background", np.char.add("name ", ids.astype(str))))
            self.assert_same(self.names_by_colour(folder, stem), names)
            # Regions that are too small keep their numbers, and for CVAT each label's go by its first one's.
            objects = np.zeros_like(ids)
            crumbs = {}
            for number, (id, mask) in enumerate(instances(ids, 3), 1):
                objects[mask] = number if mask.sum() >= 2 else crumbs.setdefault(id, number) * for_cvat
            if not for_cvat:
                self.assert_same(classes, np.where(ids == 3, 0, ids))
            self.assert_same(read(folder / f"SegmentationObject/{stem}.png"), objects)
            self.assertEqual(read(folder / f"JPEGImages/{stem}.jpg").shape[:2], ids.shape)
        if for_cvat:
            self.assertEqual(list(self.labelmap(folder)), ["background", "name 2", "name 6", "name 200"])
        else:
            self.assertEqual(
                list(self.labelmap(folder).items())[:3],
                [("background", (0, 0, 0)), ("unused_1", (128, 0, 0)), ("name 2", (0, 128, 0))],
            )

    def unpacked(self, path):
        with zipfile.ZipFile(path) as archive:
            archive.extractall(self.scratch / "unpacked")
        return self.scratch / "unpacked"

    def test_folders_are_exact(self):
        self.check(
            self.export("voc", "out", maps(20), background=3, min_area=2, with_images=True), "train", maps(20)
        )

    def test_zips_are_exact(self):
        options = {"background": 3, "min_area": 2, "with_images": True}
        self.check(
            self.unpacked(self.export("cvat", "a.zip", maps(0)[:1], **options)), "default", maps(0)[:1]
        )
        folder = self.export("cvat", "out", maps(5), **options)
        self.check(self.unpacked(folder / "annotations.zip"), "default", maps(5))

    def test_unpainted_background_and_label_255_stay_distinct(self):
        folder = self.export("voc", "out", [np.uint8([[0, 1, 255]])], labels=[], background=1)
        self.assert_same(read(folder / "SegmentationClass/0.png"), [[255, 0, 254]])
        self.assertEqual(self.names_by_colour(folder, 0), [["ignored", "background", "Label 255"]])
        self.assertEqual(self.labelmap(folder)["ignored"], (224, 224, 192))
        self.assertIn("Index 254 is label 255", (folder / "labelmap.txt").read_text())

    def test_too_many_classes_or_objects_are_refused(self):
        every_label = [(id, str(id), 0, 0, 0) for id in range(1, 256)]
        with self.assertRaisesRegex(Refused, "no other index free"):
            self.export("voc", "out", [], every_label)
        with self.assertRaisesRegex(Refused, "no other index free"):
            self.export("voc", "unlisted", [np.uint8([[254]]), np.uint8([[255]])], labels=[])
        row = np.arange(1, 256, dtype=np.uint8)[None]
        folder = self.export("voc", "out", [row], every_label, background=9)
        self.assertEqual(
            self.names_by_colour(folder, 0), [["background" if id == 9 else str(id) for id in row[0]]]
        )
        with self.assertRaisesRegex(Refused, "255 objects.*minimum area"):
            self.export("cvat", "a.zip", [np.uint8([np.arange(255) % 2 + 2])])

    def test_awkward_names_keep_their_lines(self):
        names = self.names_by_colour(self.export("voc", "out", [NAMED_MAP], NAMED_LABELS), 0)[0]
        self.assertEqual(["background", *names], list(self.labelmap(self.scratch / "out")))
        self.assertLessEqual(
            {"a_ b", "_#first", "two lines more", "twin", "twin (13)", "细胞核 🙂"}, set(names)
        )


unittest.main()
