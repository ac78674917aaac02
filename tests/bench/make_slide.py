"""Writes a slide of 50,000 x 50,000 pixels, to measure time and memory on, and two sets of strokes.

Usage: make_slide.py FOLDER. slide.ome.tif is a pyramid of JPEG tiles, with islands of the sample tissue on
glass. far.png is painted as on the whole slide, and near.zarr as at full size. It needs imagecodecs.
"""

import functools
import io
import sys
from pathlib import Path

import numpy as np
import tifffile
import zarr
from PIL import Image

SIDE, PERIOD, TILE, LEVELS = 50_000, 4096, 256, 7
FOLDER = Path(sys.argv[1])
ROWS, COLUMNS = np.ogrid[:PERIOD, :PERIOD]
ISLAND = np.hypot(COLUMNS - 2048, ROWS - 2048) < 1500 + 300 * np.sin(ROWS / 200) * np.cos(COLUMNS / 300)
SAMPLE = np.array(Image.open(Path(__file__).parents[2] / "resources/samples/tissue-1.jpg"))
TISSUE = np.pad(SAMPLE, [(0, PERIOD - length) for length in SAMPLE.shape[:2]] + [(0, 0)], "symmetric")
PATTERN = Image.fromarray(np.where(ISLAND[..., None], TISSUE, np.uint8(236)))


@functools.cache
def pattern_at(level):
    return np.tile(np.array(PATTERN.reduce(1 << level)), (1 << level, 1 << level, 1))


@functools.cache
def tile_at(level, x, y):
    file = io.BytesIO()
    Image.fromarray(pattern_at(level)[y : y + TILE, x : x + TILE]).save(file, "JPEG", quality=70)
    return file.getvalue()


with tifffile.TiffWriter(FOLDER / "slide.ome.tif", bigtiff=True) as slide:
    for level in range(LEVELS):
        side = SIDE >> level
        corners = range(0, side, TILE)
        slide.write(
            (tile_at(level, x % PERIOD, y % PERIOD) for y in corners for x in corners),
            shape=(side, side, 3),
            dtype="u1",
            tile=(TILE, TILE),
            compression="jpeg",
            photometric="ycbcr",
            subsampling=(2, 2),
            **({"subfiletype": 1} if level else {"subifds": LEVELS - 1}),
        )

far = np.zeros((SIDE // 40, SIDE // 40), np.uint8)
far[100:106, 20:600], far[150:156, 130:175] = 1, 2
Image.fromarray(far).save(FOLDER / "far.png")
near = zarr.create((SIDE, SIDE), chunks=1024, dtype="u1", store=FOLDER / "near.zarr", overwrite=True)
near[2000:2006, 50:230], near[2000:2006, 1000:2500] = 1, 2
