"""The CSV of regions, compared with scikit-image's measurements."""

import csv
import unittest

import numpy as np
from skimage.measure import regionprops

from jobs import DECODED_NAMES, NAMED_LABELS, NAMED_MAP, ExportCase, instances, maps, photo


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, strict=True))


class Csv(ExportCase):
    def test_measurements_are_those_of_scikit_image(self):
        random = np.random.default_rng(0)
        pictures = [
            random.integers(0, 4096, (*ids.shape, 1 + index % 4), np.uint16)
            for index, ids in enumerate(maps(12))
        ]
        items = [
            photo(ids, pixels, source=f"in/{index}.tif")
            for index, (ids, pixels) in enumerate(zip(maps(12), pictures))
        ]
        rows = iter(rows_of(self.export("csv", "out", items, background=3, min_area=2) / "regions.csv"))
        for index, (ids, pixels) in enumerate(zip(maps(12), pictures)):
            for number, (id, mask) in enumerate(instances(ids, 3), 1):
                if mask.sum() < 2:
                    continue
                row = list(next(rows).values())
                region = regionprops(mask.astype(int))[0]
                top, left, bottom, right = region.bbox
                self.assertEqual(row[:4], [f"{index}.tif", str(number), str(id), f"name {id}"])
                self.assertEqual(row[12:15] + row[15 + pixels.shape[2] : 19], [""] * (7 - pixels.shape[2]))
                np.testing.assert_allclose(
                    np.float64(row[4:12] + row[15 : 15 + pixels.shape[2]]),
                    [
                        region.area,
                        region.perimeter_crofton,
                        *region.centroid[::-1],
                        left,
                        top,
                        right - left,
                        bottom - top,
                        *pixels[mask].mean(0),
                    ],
                    rtol=1e-6,
                )
        self.assertIsNone(next(rows, None))

    def test_a_disc_has_its_true_size_even_on_oblong_pixels(self):
        for width, height in ((0.5, 0.5), (0.25, 0.6)):
            y, x = np.mgrid[-100:100, -200:200]
            ids = np.uint8(np.hypot(x * width, y * height) < 40) + 2
            item = photo(ids, calibration=(width, height, "µm"))
            [row] = rows_of(self.export("csv", "a.csv", [item], background=2))
            self.assertEqual(row["unit"], "µm")
            np.testing.assert_allclose(
                [float(row["calibrated_area"]), float(row["calibrated_perimeter"])],
                [np.pi * 40**2, 2 * np.pi * 40],
                rtol=0.005,
            )

    def test_transparent_pixels_belong_to_no_region(self):
        item = photo(
            np.uint8([[2, 2, 2, 3]]), np.float32([[-1.5, 9, -2.5, 9]]), alpha=np.uint8([[255, 0, 255, 0]])
        )
        rows = rows_of(self.export("csv", "a.csv", [item]))
        self.assertEqual([(row["area"], row["mean_1"]) for row in rows], [("1", "-1.5"), ("1", "-2.5")])

    def test_names_stay_text_and_are_no_formulas(self):
        rows = rows_of(self.export("csv", "a.csv", [photo(NAMED_MAP, source="+a,b.png")], NAMED_LABELS))
        changed = {
            "=SUM(A1)": "'=SUM(A1)",
            " @x": "' @x",
            "-1": "'-1",
            DECODED_NAMES[16]: "bell" + "\ufffd" * 6,
        }
        self.assertEqual(
            [row["label_name"] for row in rows], [changed.get(name, name) for name in DECODED_NAMES]
        )
        self.assertEqual(rows[0]["image"], "'+a,b.png")


unittest.main()
