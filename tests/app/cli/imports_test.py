"""Annotations as other programs write them, imported and exported again."""

import base64
import json
import unittest

import cv2
import numpy as np
import tifffile
import yaml
from cases import COLOUR, CommandCase, with_palette
from PIL import Image, ImageDraw
from pycocotools import mask as coco_mask

HEIGHT, WIDTH = COLOUR.shape[:2]
RANDOM = np.random.default_rng(3)


def star(x, y, radius, corners=9):
    angles = np.sort(RANDOM.uniform(0, 2 * np.pi, corners))
    reach = radius * RANDOM.uniform(0.6, 1, corners)
    return np.round(np.stack([x + reach * np.cos(angles), y + reach * np.sin(angles)], 1), 2)


def mask_of(segmentation):
    if isinstance(segmentation, list):
        segmentation = coco_mask.merge(coco_mask.frPyObjects(segmentation, HEIGHT, WIDTH))
    elif isinstance(segmentation["counts"], list):
        segmentation = coco_mask.frPyObjects(segmentation, HEIGHT, WIDTH)
    return coco_mask.decode(segmentation) > 0


def coco_file():
    """Overlaps, parts, shapes that leave the image, a crowd, both kinds of run lengths and a category 0."""
    blob = coco_mask.encode(np.asfortranarray(np.uint8(RANDOM.random((HEIGHT, WIDTH)) < 0.02)))
    shapes = [[star(*RANDOM.uniform(0, (WIDTH, HEIGHT)), 20).ravel().tolist()] for _ in range(20)]
    shapes[0] += shapes.pop()
    shapes += [blob | {"counts": blob["counts"].decode()}, {"size": blob["size"], "counts": [70, 200, 5874]}]
    return {
        "images": [{"id": 7, "file_name": "train\\a.jpg", "width": WIDTH, "height": HEIGHT}],
        "categories": [
            {"id": 0, "name": "voiture à bras"},
            {"id": 1, "name": "cat"},
            {"id": 90, "name": "dog"},
        ],
        "annotations": [
            {
                "id": 500 + index,
                "image_id": 7,
                "category_id": (0, 1, 90)[index % 3],
                "iscrowd": int(index == 20),
            }
            | {"segmentation": shape}
            for index, shape in enumerate(shapes)
        ],
    }


def objects_in(coco):
    names = {category["id"]: category["name"] for category in coco["categories"]}
    return {
        each["id"]: (names[each["category_id"]], each["iscrowd"], mask_of(each["segmentation"]).tobytes())
        for each in coco["annotations"]
    }


class Imports(CommandCase):
    def setUp(self):
        super().setUp()
        self.write("images/a.png", COLOUR)
        self.write("images/b.png", COLOUR[::-1])

    def imported(self, path, project="work.daub"):
        return self.daub(f"project images --annotations {path} -o {project}")

    def exported(self, name, flags="", project="work.daub", folder=None):
        self.daub(f"export {project} --format {name} {flags} -o {folder or name}")

    def ids(self, project="work.daub"):
        self.exported("objects", project=project, folder=project + ".ids")
        return tifffile.imread(self.folder / f"{project}.ids/a.tif")

    def test_coco_comes_back_with_its_masks_names_ids_and_polygons(self):
        given = coco_file()
        self.write("given.json", json.dumps(given).encode("utf-8-sig"))
        self.assertIn("1 imported", self.imported("given.json").stderr)
        self.exported("coco", "--run-lengths", folder="masks")
        self.exported("coco")
        for folder in ("masks", "coco"):
            self.assertEqual(objects_in(self.json_in(f"{folder}/annotations.json")), objects_in(given))
        written = self.json_in("coco/annotations.json")
        self.assertEqual(written["annotations"][0]["segmentation"], given["annotations"][0]["segmentation"])
        self.assertEqual([image["file_name"] for image in written["images"]], ["a.png"])

    def test_yolo_comes_back_with_its_rows_and_fills_as_opencv_does(self):
        polygons = [star(25, 30, 22), star(70, 30, 22)]
        rows = [
            f"{index} " + " ".join(f"{share:.6g}" for share in (polygon / (WIDTH, HEIGHT)).ravel())
            for index, polygon in zip((2, 0), polygons, strict=True)
        ]
        self.write("given/labels/train/a.txt", "\r\n".join(rows).encode())
        self.write("given/labels/val/b.txt", b"")
        self.write("given/data.yaml", b"nc: 3\nnames: ['cat', 'no: dog', bird]\n")
        self.assertIn("2 imported", self.imported("given").stderr)
        self.exported("yolo")
        self.assertEqual((self.folder / "yolo/labels/a.txt").read_text().splitlines(), rows)
        names = yaml.safe_load((self.folder / "yolo/data.yaml").read_text())["names"]
        self.assertEqual(names, {0: "cat", 1: "no: dog", 2: "bird"})
        ids = self.ids()
        for index, polygon in enumerate(polygons):
            filled = cv2.fillPoly(np.zeros_like(ids, np.uint8), [np.int32(polygon)], 1) > 0
            self.assertLess((filled != (ids == index + 1)).sum(), 0.02 * filled.sum())

    def test_voc_comes_back_with_its_indices_and_its_void(self):
        classes, objects = np.zeros((2, HEIGHT, WIDTH), np.uint8)
        classes[10:40, 10:60], classes[50:60, 5:20] = 15, 3
        objects[10:40, 10:30], objects[10:40, 30:60], objects[50:60, 5:20] = 4, 2, 9
        classes[9, 9:61] = objects[9, 9:61] = 255
        colours = RANDOM.integers(0, 256, (256, 3))
        self.write("given/SegmentationClass/a.png", with_palette(classes, colours))
        self.write("given/SegmentationObject/a.png", with_palette(objects, colours))
        self.imported("given")
        self.exported("voc")
        np.testing.assert_array_equal(self.read("voc/SegmentationClass/a.png"), classes)
        np.testing.assert_array_equal(self.read("voc/SegmentationObject/a.png"), objects)

    def test_labelme_shapes_fill_as_in_labelme_and_groups_are_objects(self):
        polygon = star(25, 30, 20).tolist()
        bits = np.uint8([[1, 0, 1], [1, 1, 0]])
        shapes = [
            {"label": "cell", "points": polygon, "group_id": None},
            {"label": "cell", "points": [[70, 20.5], [60, 5]], "shape_type": "rectangle", "group_id": 8},
            {"label": "cell", "points": [[80, 50], [86, 50]], "shape_type": "circle", "group_id": 8},
            {"label": "speck", "points": [[55, 60], [57, 61]], "shape_type": "mask", "group_id": 3},
            {"label": "tip", "points": [[1, 1]], "shape_type": "point"},
        ]
        shapes[3]["mask"] = base64.b64encode(self.write("bits.png", bits).read_bytes()).decode()
        self.write("images/a.json", json.dumps({"imagePath": "..\\x\\a.png", "shapes": shapes}).encode())
        self.assertIn("Points and lines", self.imported("images").stderr)
        expected = Image.new("L", (WIDTH, HEIGHT))
        pen = ImageDraw.Draw(expected)
        pen.polygon([tuple(point) for point in polygon], 1, 1)
        pen.rectangle([60, 5, 70, 20.5], 8, 8)
        pen.ellipse([74, 44, 86, 56], 8, 8)
        expected = np.array(expected)
        expected[60:62, 55:58] = 3 * bits
        ids = self.ids()
        np.testing.assert_array_equal(ids == 3, expected == 3)
        self.assertLess((ids != expected).sum(), 0.03 * (expected > 0).sum())

    def test_each_format_gives_back_the_labels_and_objects_of_daubs_own_export(self):
        labels = np.ones((HEIGHT, WIDTH), np.uint8)
        labels[5:40, 5:50], labels[15:20, 15:30], labels[45:60, 60:90], labels[2, 90] = 4, 1, 7, 7
        self.write("scribbles/a.png", labels)
        names = "--label-name '4=ring: α' --label-name 7=bar --background 1"
        self.daub(f"project images/a.png --scribbles scribbles/a.png --preset objects {names} -o own.daub")
        for name in ("coco", "yolo", "voc", "labelme"):
            with self.subTest(name):
                self.exported(name, "--simplify 0", "own.daub")
                self.imported(name, f"{name}.daub")
                np.testing.assert_array_equal(self.ids(f"{name}.daub"), self.ids("own.daub"))
                self.exported("palette", project=f"{name}.daub", folder=f"{name}.labels")
                np.testing.assert_array_equal(self.read(f"{name}.labels/a.png"), labels)
                listed = self.json_in(f"{name}.labels/labels.json")["labels"]
                self.assertEqual([label["name"] for label in listed[1:]], ["ring: α", "bar"])

    def test_datasets_are_found_as_their_tools_lay_them_out(self):
        row, coco = b"1 0.5 0.5 0.25 0.5", coco_file()
        coco["categories"] = [{"id": 0, "name": "background"}, {"id": 1, "name": "dog"}]
        coco["annotations"] = [{"id": 1, "image_id": 7, "category_id": 1, "bbox": [36, 16, 24, 32]}]
        coco = json.dumps(coco).encode()
        corners = "<xmin>37</xmin><ymin>17</ymin><xmax>60</xmax><ymax> 48 </ymax>"
        xml = f"<annotation><object><name>dog</name><bndbox>{corners}</bndbox></object></annotation>".encode()
        cvat = {"obj_train_data/a.txt": row, "obj.names": b"background\ndog\n", "train.txt": b"data/a.png"}
        roboflow = {"train/labels/a.txt": row, "data.yaml": b"names: [cat, dog]", "README.txt": b"# Pets"}
        for number, (files, chosen) in enumerate(
            [
                (cvat, ""),
                (cvat, "obj_train_data"),
                (roboflow, ""),
                (roboflow, "train"),
                (roboflow, "train/labels"),
                ({"train/_annotations.coco.json": coco, "README.txt": b"# Pets"}, ""),
                ({"annotations/instances_val.json": coco, "annotations/person_keypoints_val.json": coco}, ""),
                ({"Annotations/a.xml": xml}, ""),
            ]
        ):
            with self.subTest(number):
                for name, contents in files.items():
                    self.write(f"{number}/{name}", contents)
                self.imported(f"{number}/{chosen}", f"{number}.daub")
                self.exported("csv", project=f"{number}.daub", folder=f"{number}.out")
                (found,) = self.rows_in(f"{number}.out/regions.csv")
                columns = ("label_name", "box_x", "box_y", "area")
                self.assertEqual([found[column] for column in columns], ["dog", "36", "16", "768"])
        self.exported("yolo", project="0.daub")
        self.assertEqual((self.folder / "yolo/labels/a.txt").read_bytes(), row + b"\n")

    def test_a_small_object_on_a_large_one_survives_formats_without_overlaps(self):
        coco = coco_file()
        coco["annotations"] = [
            {"id": 1, "image_id": 7, "category_id": 1, "bbox": [20, 20, 5, 5]},
            {"id": 2, "image_id": 7, "category_id": 90, "bbox": [10, 10, 40, 40]},
        ]
        self.write("given.json", json.dumps(coco).encode())
        self.imported("given.json")
        self.exported("labelme")
        self.imported("labelme", "again.daub")
        self.exported("voc", project="again.daub")
        for folder, values in (("Class", [1, 90]), ("Object", [1, 2])):
            self.assertEqual(list(self.read(f"voc/Segmentation{folder}/a.png")[22, [22, 12]]), values)

    def test_what_cannot_be_imported_is_named_and_writes_no_project(self):
        def changed(edit):
            coco = coco_file()
            edit(coco)
            return json.dumps(coco).encode()

        for name, contents, cause in [
            ("size.json", changed(lambda c: c["images"][0].update(width=HEIGHT, height=WIDTH)), "EXIF"),
            ("name.json", changed(lambda c: c["images"][0].update(file_name="z.png")), "no image is named"),
            ("twice.json", changed(lambda c: c["images"].append(c["images"][0])), "annotated twice"),
            ("class.json", changed(lambda c: c["categories"].pop()), "the id of a category"),
            ("cut.json", changed(len)[:-30], "malformed JSON"),
            ("other.json", b"[1]", "holds no COCO"),
            ("pixels/a.txt", b"0 10 10 50 10 50 50", "line 1 must have coordinates"),
            ("commas/a.txt", b"\n0 0,1 0,1 0,5 0,5", "line 2 has"),
        ]:
            self.write(name, contents)
            done = self.daub(f"project images --annotations {name.split('/')[0]} -o work.daub", 1)
            self.assertIn(cause, done.stderr)
            self.assertFalse((self.folder / "work.daub").exists())


if __name__ == "__main__":
    unittest.main()
