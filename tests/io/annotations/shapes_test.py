"""YOLO, labelme and SVG files, drawn as their programs draw them."""

import base64
import io
import subprocess
import unittest
from xml.etree import ElementTree

import cv2
import numpy as np
import yaml

from jobs import (
    COLOURS,
    DECODED_NAMES,
    NAMED_LABELS,
    NAMED_MAP,
    ExportCase,
    instances,
    maps,
    photo,
    read,
    read_json,
)


def read_yaml(path):
    """With the comment that gives the classes' ids. CVAT would take any further key for a subset."""
    assert set(yaml.safe_load(path.read_bytes())) == {"train", "val", "names"}
    return yaml.safe_load(path.read_bytes().replace(b"\n# label_ids:", b"\nlabel_ids:"))


class Yolo(ExportCase):
    def draw(self, path, shape, label_ids, to_integers=np.trunc):
        drawn, boxes = [], set()
        for row in path.read_text().splitlines():
            index, *numbers = row.split()
            points = np.float32(numbers).reshape(-1, 2)
            self.assertTrue(len(points) >= 3 and points.min() >= 0 and points.max() <= 1)
            boxes.add((index, *points.min(0), *points.max(0)))
            corners = to_integers(points * np.float32(shape[::-1])).astype(np.int32)
            drawn.append((label_ids[int(index)], cv2.fillPoly(np.zeros(shape, np.uint8), [corners], 1)))
        self.assertEqual(len(boxes), len(drawn), "Ultralytics drops rows that share a class and a box")
        return drawn

    def test_a_folder_is_a_data_set_whose_polygons_are_exact(self):
        for background, min_area, to_integers in ((0, 1, np.trunc), (3, 3, np.round)):
            folder = self.export(
                "yolo", "out", maps(), background=background, min_area=min_area, with_images=True
            )
            data = read_yaml(folder / "data.yaml")
            self.assertEqual(
                data["names"], dict(enumerate(f"name {id}" for id in COLOURS if id != background))
            )
            train, val = ((folder / data[subset]).read_text().splitlines() for subset in ("train", "val"))
            self.assertCountEqual(train + val, [f"./images/{index}.png" for index in range(len(maps()))])
            self.assertTrue(0 < len(val) < len(train))
            for index, ids in enumerate(maps()):
                shape = cv2.imread(f"{folder}/images/{index}.png").shape[:2]
                drawn = self.draw(folder / f"labels/{index}.txt", shape, data["label_ids"], to_integers)
                self.assert_instances(drawn, instances(ids, background, min_area))

    def test_unlisted_ids_have_one_class_in_every_image(self):
        every = [np.uint8([[1, 4]]), np.uint8([[2, 4]])]
        folder = self.export("yolo", "out", every, labels=[], background=1)
        data = read_yaml(folder / "data.yaml")
        self.assertEqual(data["names"], {0: "Label 2", 1: "Label 3", 2: "Label 4"})
        for index, ids in enumerate(every):
            self.assert_instances(
                self.draw(folder / f"labels/{index}.txt", ids.shape, data["label_ids"]), instances(ids, 1)
            )

    def test_names_stay_text(self):
        self.export("yolo", "a.txt", [NAMED_MAP], NAMED_LABELS)
        self.assertEqual(
            read_yaml(self.scratch / "a.txt.labels.yaml")["names"], dict(enumerate(DECODED_NAMES))
        )


def from_base64(text):
    return read(io.BytesIO(base64.b64decode(text)))


class Labelme(ExportCase):
    def draw(self, file):
        drawn = []
        for shape in file["shapes"]:
            self.assertEqual(shape["shape_type"], "mask")
            (left, top), (right, bottom) = shape["points"]
            mask = np.zeros((file["imageHeight"], file["imageWidth"]), bool)
            mask[top : bottom + 1, left : right + 1] = from_base64(shape["mask"])
            drawn.append((file["labelIds"][shape["label"]], mask))
        self.assertEqual(len({shape["group_id"] for shape in file["shapes"]}), len(drawn))
        return drawn

    def test_masks_are_exact_and_lie_beside_their_pictures(self):
        folder = self.export("labelme", "out", maps(20), background=6, min_area=2, with_images=True)
        for index, ids in enumerate(maps(20)):
            file = read_json(folder / f"{index}.json")
            self.assertLessEqual({"version", "flags", "imageData"}, set(file))
            self.assertEqual(file["imagePath"], f"{index}.png")
            self.assertEqual(read(folder / file["imagePath"]).shape[:2], ids.shape)
            self.assert_instances(self.draw(file), instances(ids, 6, 2))

    def test_the_source_is_found_from_the_file_or_else_embedded(self):
        ids = maps(0)[0]
        folder = self.export("labelme", "out", [photo(ids, source=self.scratch / "in/图.jpg"), ids])
        linked = read_json(folder / "0.json")
        self.assertEqual((linked["imagePath"], linked["imageData"]), ("../in/图.jpg", None))
        self.assertEqual(from_base64(read_json(folder / "1.json")["imageData"]).shape, (*ids.shape, 3))

    def test_names_stay_text_and_twins_stay_apart(self):
        file = read_json(self.export("labelme", "a.json", [NAMED_MAP], NAMED_LABELS))
        self.assert_instances(self.draw(file), instances(NAMED_MAP))
        for shape, name in zip(file["shapes"], DECODED_NAMES):
            self.assertTrue(shape["label"] and shape["label"].startswith(name))


def rendered(path):
    png = subprocess.run(["rsvg-convert", path], capture_output=True, check=True).stdout
    return cv2.cvtColor(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED), cv2.COLOR_BGR2RGBA)


class Svg(ExportCase):
    def test_librsvg_paints_the_same_pixels(self):
        folder = self.export("svg", "out", maps(20), background=3, min_area=2)
        for index, ids in enumerate(maps(20)):
            expected = np.zeros((*ids.shape, 3), np.uint8)
            for id, mask in instances(ids, 3, 2):
                expected[mask] = COLOURS[id]
            self.assert_same(rendered(folder / f"{index}.svg")[..., :3], expected)

    def test_names_stay_text(self):
        path = self.export("svg", "a.svg", [NAMED_MAP], NAMED_LABELS)
        titles = [each.text or "" for each in ElementTree.parse(path).iterfind(".//{*}title")]
        self.assertEqual(
            titles, ["bell" + "\ufffd" * 6 if name.startswith("bell") else name for name in DECODED_NAMES]
        )
        self.assert_same(rendered(path)[..., 0], NAMED_MAP)


unittest.main()
