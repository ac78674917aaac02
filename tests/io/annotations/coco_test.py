"""COCO files, as pycocotools reads them."""

import contextlib
import importlib.util
import io
import sys
import unittest

import numpy as np

from jobs import DECODED_NAMES, NAMED_LABELS, NAMED_MAP, ExportCase, instances, maps, photo

if importlib.util.find_spec("pycocotools") is None:
    print("pycocotools is missing; packaging/install-python-packages installs it.")
    sys.exit(77)

from pycocotools import mask as rle
from pycocotools.coco import COCO


def load(path):
    with contextlib.redirect_stdout(io.StringIO()):
        return COCO(path)


class Coco(ExportCase):
    def check(self, coco, image_id, expected):
        annotations = coco.imgToAnns[image_id]
        self.assert_instances([(each["category_id"], coco.annToMask(each)) for each in annotations], expected)
        for each in annotations:
            encoded = coco.annToRLE(each)
            self.assertEqual(
                (each["area"], each["bbox"], each["iscrowd"]),
                (rle.area(encoded), rle.toBbox(encoded).tolist(), 0),
            )

    def test_run_lengths_and_polygons_are_exact(self):
        for polygons in (False, True):
            for background, min_area in ((0, 1), (2, 4)):
                folder = self.export(
                    "coco", "out", maps(), polygons=polygons, background=background, min_area=min_area
                )
                coco = load(folder / "annotations.json")
                self.assertEqual(len(coco.anns), len(coco.dataset["annotations"]))
                self.assertEqual(list(coco.cats), [id for id in (2, 3, 6, 200) if id != background])
                self.assertEqual(
                    {type(each["segmentation"]) for each in coco.anns.values()}, {list if polygons else dict}
                )
                for number, ids in enumerate(maps(), 1):
                    self.check(coco, number, instances(ids, background, min_area))

    def test_counts_are_those_of_pycocotools_backslashes_included(self):
        ids = np.full((700, 900), 2, np.uint8)
        ids[44:600, 0] = ids[100:, 500:] = ids[:, 800:] = 3
        ids[300:400, 600:700] = 2
        counts = [
            each["segmentation"]["counts"]
            for each in load(self.export("coco", "a.json", [ids], polygons=False)).anns.values()
        ]
        self.assertEqual(
            counts,
            [rle.encode(np.asfortranarray(mask, np.uint8))["counts"].decode() for _, mask in instances(ids)],
        )
        self.assertIn("\\", "".join(counts))

    def test_image_ids_are_their_numbers_after_those_of_earlier_jobs(self):
        first, second = maps(0)[:2]
        self.export("coco", "out", [photo(first, stem="b", number=7, source="in/b.JPG")])
        coco = load(self.export("coco", "out", [photo(second, stem="a", number=7)]) / "annotations.json")
        self.assertEqual(
            {id: image["file_name"] for id, image in coco.imgs.items()}, {7: "b.JPG", 14: "a.png"}
        )
        self.check(coco, 7, instances(first))
        self.check(coco, 14, instances(second))

    def test_names_stay_text(self):
        coco = load(self.export("coco", "a.json", [NAMED_MAP], NAMED_LABELS))
        self.assertEqual([each["name"] for each in coco.cats.values()], DECODED_NAMES)

    def test_the_default_suits_readers_that_expect_polygons_in_an_annotations_folder(self):
        ids = maps(0)[0]
        folder = self.export("coco", "out", [ids])
        self.assertTrue((folder / "images").is_dir())
        drawn = [
            (each["category_id"], rle.decode(rle.frPyObjects(each["segmentation"], *ids.shape)).any(axis=2))
            for each in load(folder / "annotations/instances_default.json").anns.values()
        ]
        self.assert_instances(drawn, instances(ids))


unittest.main()
