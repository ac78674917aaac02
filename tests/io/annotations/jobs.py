"""Label maps, awkward names, and a test case that exports them through export_job."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

IDS = (2, 3, 6, 200)
COLOURS = {2: (250, 20, 30), 3: (10, 200, 40), 6: (30, 60, 240), 200: (240, 220, 10)}
LABELS = [(id, f"name {id}", *COLOURS[id]) for id in IDS]

NAMES = [
    'say "hi", \\n',
    "a: b",
    "#first",
    "two\nlines\r\nmore",
    "<b>&amp;</b>]]>",
    "=SUM(A1)",
    " @x",
    "-1",
    "no",
    "null",
    "1e3",
    "twin",
    "twin",
    "细胞核 🙂",
    "",
    "background",
    "bell\a\0\x7f\x85\u2028\uffff",
    b"bad\xff\xc3(",
]
NAMED_LABELS = [(id, name, id, 0, 0) for id, name in enumerate(NAMES, 1)]
NAMED_MAP = np.arange(1, len(NAMES) + 1, dtype=np.uint8)[None]
DECODED_NAMES = [name.decode(errors="replace") if isinstance(name, bytes) else name for name in NAMES]
DECODED_NAMES[12] = "twin (13)"


def drawn_maps():
    y, x = np.mgrid[:21, :27]
    yield np.maximum(abs(x - 13), abs(y - 10)) % 2  # Islands within holes within islands.
    yield (abs(x - 13) + abs(y - 10)) % 3  # Rings that hold together only at their corners.
    yield (x + y) % 2
    yield (x == y) + 2 * (x == 24) + 3 * ((y == 20) & (x < 9))  # Lines, one along the border.
    yield (x % 3 == 1) & (y % 2 == 1)  # Single pixels, and holes above one another.
    yield np.zeros((4, 5), int)
    yield np.ones((1, 1), int)


def random_maps(count):
    for seed in range(count):
        random = np.random.default_rng(seed)
        noise = random.random((random.integers(2, 5), *random.integers(1, 30 if seed % 3 == 0 else 70, 2)))
        noise[seed % 2] *= 1 + seed % 3 * 0.02 if seed % 3 else random.uniform(1, 3)
        yield ndimage.gaussian_filter(noise, (0, seed % 3, seed % 3)).argmax(0)


def maps(count=60):
    return [np.uint8(IDS)[each.astype(int)] for each in (*drawn_maps(), *random_maps(count))]


def instances(ids, background=0, min_area=1):
    """The id and mask of each 8-connected region, in the reading order of their first pixels."""
    found = []
    for id in set(np.unique(ids).tolist()) - {0, background}:
        numbers, count = ndimage.label(ids == id, np.ones((3, 3)))
        found += [(id, numbers == number) for number in range(1, count + 1)]
    return sorted((each for each in found if each[1].sum() >= min_area), key=lambda each: each[1].argmax())


def photo(ids, pixels=None, **more):
    """An item whose image is `pixels`: uint8, uint16 or float, with the channels last."""
    if pixels is None:
        pixels = np.random.default_rng(0).integers(0, 256, (*ids.shape, 3), np.uint8)
    scale = np.iinfo(pixels.dtype).max if pixels.dtype.kind == "u" else 1
    samples = np.moveaxis(np.atleast_3d(pixels), 2, 0).astype(np.float32) / np.float32(scale)
    return {
        "ids": ids,
        "samples": samples,
        "full_scale": scale,
        "srgb": len(samples) == 3 and scale > 1,
        **more,
    }


def read(path):
    with Image.open(path) as picture:
        return np.array(picture)


def read_json(path):
    return json.loads(Path(path).read_bytes().decode())


class Refused(Exception):
    pass


class ExportCase(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def export(self, format, name, items, labels=LABELS, **options):
        """Writes a file, or a folder if the name has no extension. Items may be plain label maps."""
        items = [
            {"stem": str(index), "number": index + 1, **(item if isinstance(item, dict) else photo(item))}
            for index, item in enumerate(items)
        ]
        job = {"format": format, "output": self.scratch / name, "items": items, "labels": labels, **options}
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "job.json")
            file.write_text(json.dumps(plain(job, folder)))
            run = subprocess.run([os.environ["DAUB_EXPORT_JOB"], file], capture_output=True, text=True)
        if run.returncode == 1:
            raise Refused(run.stderr)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.notes = run.stdout
        return self.scratch / name

    def assert_same(self, actual, expected):
        self.assertEqual(np.shape(actual), np.shape(expected))
        np.testing.assert_array_equal(actual, expected)

    def assert_instances(self, actual, expected):
        self.assertEqual([id for id, _ in actual], [id for id, _ in expected])
        self.assert_same([mask for _, mask in actual], [mask for _, mask in expected])


def plain(value, folder):
    """As JSON can hold it: arrays are saved in the folder, and text is hexadecimal."""
    if isinstance(value, dict):
        return {key: plain(each, folder) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(each, folder) for each in value]
    if isinstance(value, np.ndarray):
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            np.save(file, value)
        value = file.name
    return os.fsencode(value).hex() if isinstance(value, (str, bytes, Path)) else value
