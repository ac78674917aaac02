"""Writes a folder of first inputs for each fuzz target into the folder given."""

import gzip
import io
import struct
import sys
import zipfile
from pathlib import Path

import nibabel
import numpy as np
import tifffile
import zarr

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


def runs_seeds():
    return [struct.pack("<8IBB", 9, 7, 3, 1, 2, 3, 4, 2, 5, 8)]


def zarr_seeds():
    for path in (FIXTURES / "zarr-3").iterdir():
        yield b"<PART>".join((path / name).read_bytes() for name in ("zarr.json", "0/zarr.json", "0/c/0/0/0/0"))
    attributes = b'{"multiscales":[{"axes":["z","y","x"],"datasets":[{"path":"0"},{"path":"0"}]}]}'
    for compressor in (None, zarr.Blosc(), zarr.Zlib()):
        store = zarr.array(np.ones((2, 3, 4), "u2"), compressor=compressor).store
        yield b"<PART>".join([attributes, store[".zarray"], store["0.0.0"]])


def tiff_seeds():
    stack = np.ones((2, 3, 3, 4), "u1")
    for options in [{"ome": True}, {"imagej": True}, {}, {"ome": True, "tile": (16, 16), "subifds": 1}]:
        file = io.BytesIO()
        kind = {key: options.pop(key) for key in ("ome", "imagej") if key in options}
        with tifffile.TiffWriter(file, **kind) as writer:
            metadata = {"axes": "ZCYX", "PhysicalSizeX": 2, "PhysicalSizeY": 2, "spacing": 3, "unit": "um"}
            writer.write(stack, photometric="minisblack", metadata=metadata, **options)
            if options:
                writer.write(stack[..., :2, :2], photometric="minisblack", tile=(16, 16), subfiletype=1)
        yield file.getvalue()


def description_seeds():
    return [tifffile.tiffcomment(io.BytesIO(file)).encode() for file in tiff_seeds()]


def mrc_seeds():
    for mode in (0, 1, 2, 6, 12):
        header = struct.pack("<10i6f3i", 4, 3, 2, mode, 0, 0, 0, 4, 3, 2, 4, 3, 2, 90, 90, 90, 1, 2, 3)
        yield header.ljust(1024, b"\0") + bytes(range(96))


def nifti_seeds():
    for kind in (nibabel.Nifti1Image, nibabel.Nifti2Image):
        plain = kind(np.ones((4, 3, 2, 2), "i2"), np.eye(4)).to_bytes()
        yield from (plain, gzip.compress(plain))


seeds = {
    "array": npy_seeds,
    "description": description_seeds,
    "mrc": mrc_seeds,
    "nifti": nifti_seeds,
    "runs": runs_seeds,
    "tiff": tiff_seeds,
    "zarr": zarr_seeds,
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
