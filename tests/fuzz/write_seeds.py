"""Writes a folder of first inputs for each fuzz target into the folder given."""

import io
import struct
import sys
import zipfile
from pathlib import Path

import numpy as np

FIXTURES = Path(__file__).parent.parent / "io/fixtures"


def project_seeds():
    path = FIXTURES / "version-1.daub"
    names = ["project.json", "strokes/0.png", "images/1", "hmax/gabors.npy", "hmax/prototypes.npy"]
    deflated = io.BytesIO()
    with zipfile.ZipFile(path) as stored, zipfile.ZipFile(deflated, "w", zipfile.ZIP_DEFLATED) as target:
        parts = [stored.read(name) for name in names]
        for name, part in zip(names, parts):
            target.writestr(name, part)
    small = b'{"format":"daub-project","version":1,"labels":[{"id":2}],"images":[{"path":{"hex":"61"}}]}'
    return [path.read_bytes(), deflated.getvalue(), b"<PART>".join(parts), small]


def journal_seeds():
    whole = (FIXTURES / "version-1.journal").read_bytes()
    records, start = [], 12
    while start < len(whole):
        (length,) = struct.unpack_from("<Q", whole, start)
        records.append(whole[start + 8 : start + 9 + length])
        start += length + 13
    return [whole, b"<PART>".join(records[1:]), *records[1:]]


def npy_seeds():
    for dtype in ["?", "u1", ">i2", "<u4", "<i8", "<f2", ">f4", "<f8"]:
        for shape, order in [((5,), "C"), ((2, 3), "F"), ((2, 2, 4), "C")]:
            file = io.BytesIO()
            np.save(file, np.ones(shape, dtype, order))
            yield file.getvalue()


def filter_seeds():
    return [b"1\n2\n2\n2\n1 -0.5\n0.25 0\n5 6\n7 8\n", b"\xef\xbb\xbf2\r\n1 1 1 +1e-3\t1 1 1 -.5"]


def bmp_seeds():
    for bits, coding in [(1, 0), (4, 2), (8, 0), (8, 1), (16, 3), (24, 0), (32, 0)]:
        yield struct.pack("<2s3I3i2H6I", b"BM", 0, 0, 70, 40, 3, 2, 1, bits, coding, 0, 0, 0, 4, 0) + bytes(
            range(60)
        )


seeds = {
    "bmp": bmp_seeds,
    "project": project_seeds,
    "journal": journal_seeds,
    "npy": npy_seeds,
    "filters": filter_seeds,
}
for target, make in seeds.items():
    folder = Path(sys.argv[1]) / target
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(make()):
        (folder / f"seed-{number}").write_bytes(seed)
