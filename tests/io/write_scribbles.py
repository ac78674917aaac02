"""Writes the files that scribble_files_test.cpp reads.

Usage: write_scribbles.py FOLDER. Each file in read/ has a PNG of the same stem in expected/. Its red is
the id that a pixel must get, unless that is 0, and its green and blue are ids that it may get.
Each in refused/ is named after the words that its error must contain.
"""

import sys
from pathlib import Path

import cv2
import numpy as np
import tifffile
from PIL import Image
from scipy import ndimage

ROOT = Path(sys.argv[1])
RANDOM = np.random.default_rng(2)
ROWS, COLUMNS = np.mgrid[:160, :240]
RED, YELLOW, GREEN, BLUE = (255, 0, 0), (255, 255, 0), (0, 255, 0), (0, 0, 255)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
# The first three cross one another; the last is a short dab.
PATHS = [
    [(20, 30), (110, 40), (215, 125)],
    [(25, 130), (120, 95), (210, 25)],
    [(70, 15), (70, 145)],
    [(140, 135), (156, 138)],
]
BRUSHES = {
    "smoothed": lambda d: np.clip(4.5 - d, 0, 1),
    "fine": lambda d: np.clip(1.3 - d, 0, 1),
    "soft": lambda d: np.exp(-(np.maximum(d - 2, 0) ** 2) / 32),
    "gaussian": lambda d: np.exp(-(d**2) / 50),
}


def hard(distance):
    return (distance < 4) * 1.0


def distance_to(path):
    nearest = np.inf
    for (x, y), (end_x, end_y) in zip(path, path[1:]):
        across, down = end_x - x, end_y - y
        along = np.clip(((COLUMNS - x) * across + (ROWS - y) * down) / (across**2 + down**2), 0, 1)
        nearest = np.minimum(nearest, np.hypot(COLUMNS - x - along * across, ROWS - y - along * down))
    return nearest


def paint(inks, brush, ground=None, as_light=False, full=255):
    """The picture and its expected ids. A pixel must get an ink that makes up nine tenths of it, and cannot get
    any if paint makes up less than a tenth. Within two pixels of another stroke, it may get either ink or none."""
    shares = np.zeros(ROWS.shape + (len(inks),))
    for index, path in enumerate(PATHS[: len(inks)]):
        cover = brush(distance_to(path))
        shares *= 1 - cover[..., None]
        shares[..., index] = cover
    near = ndimage.maximum_filter(shares, (5, 5, 1)) * (shares.sum(axis=2, keepdims=True) >= 0.1)
    crossing = np.sort(near, axis=2)[..., -2:].min(axis=2) >= 0.1 if len(inks) > 1 else False
    ranked = np.argsort(-near, axis=2)[..., [0, min(1, len(inks) - 1)]]
    allowed = np.where(np.take_along_axis(near, ranked, 2) >= 0.1, np.array(list(inks))[ranked], 0)
    sure = (shares.max(axis=2) >= 0.9) & np.logical_or(brush is hard, np.logical_not(crossing))
    ids = np.dstack([sure * np.array(list(inks))[shares.argmax(axis=2)], allowed])
    colours = np.array([*inks.values(), ground or BLACK]) / 255
    if as_light:
        colours = np.where(colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4)
    alpha = shares.sum(axis=2, keepdims=True)
    mixed = shares @ colours[:-1]
    mixed = mixed + (1 - alpha) * colours[-1] if ground else mixed / np.maximum(alpha, 1e-30)
    if as_light:
        mixed = np.where(mixed <= 0.0031308, mixed * 12.92, 1.055 * np.abs(mixed) ** (1 / 2.4) - 0.055)
    picture = (mixed if ground else np.dstack([mixed, alpha])) * full
    return picture.round().astype(np.uint8 if full == 255 else np.uint16), ids[
        ..., 0
    ] if brush is hard else ids


def write(name, picture, ids=None, **options):
    path = ROOT / ("refused" if ids is None else "read") / name
    if isinstance(picture, Image.Image):
        picture.save(path, **options)
    elif path.suffix == ".npy":
        np.save(path, picture)
    elif path.suffix == ".tif":
        tifffile.imwrite(path, picture, **options)
    elif picture.dtype == np.uint16:
        cv2.imwrite(str(path), picture if picture.ndim == 2 else picture[..., [2, 1, 0, 3]])
    else:
        Image.fromarray(picture).save(path, **options)
    if ids is not None:
        Image.fromarray(np.uint8(ids)).convert("RGB").save(ROOT / "expected" / f"{path.stem}.png")


def with_palette(indices, colours):
    image = Image.fromarray(np.uint8(indices))
    image.putpalette(np.uint8(colours).tobytes())
    return image


def greys(*levels):
    return {level: (level,) * 3 for level in levels}


for folder in ["read", "expected", "refused"]:
    (ROOT / folder).mkdir(parents=True, exist_ok=True)
PRIMARIES = {1: RED, 3: GREEN, 2: YELLOW, 4: BLUE}
MUTED = {3: (40, 160, 70), 1: (200, 50, 45), 4: (60, 80, 220), 2: (240, 160, 30)}

for brush_name, brush in BRUSHES.items():
    for ground_name, ground in {"clear": None, "black": BLACK, "white": WHITE}.items():
        for inks_name, inks in {"primaries": PRIMARIES, "muted": MUTED}.items():
            write(f"soft-{brush_name}-{inks_name}-on-{ground_name}.png", *paint(inks, brush, ground))
            name = f"soft-{brush_name}-{inks_name}-as-light-on-{ground_name}.png"
            write(name, *paint(inks, brush, ground, as_light=True))
    write(f"soft-{brush_name}-with-greys.png", *paint({1: RED, 4: BLACK, 2: WHITE, 3: (128,) * 3}, brush))
    write(f"soft-{brush_name}-white.png", *paint(greys(255), brush, BLACK))
for brush_name in ["smoothed", "soft"]:
    brush = BRUSHES[brush_name]
    write(f"soft-{brush_name}-greys.png", *paint(greys(100, 200, 255, 60), brush, BLACK))
    write(f"soft-{brush_name}-greys-on-clear.png", *paint(greys(100, 200), brush))
    write(f"soft-{brush_name}-two-reds.png", *paint({1: RED, 2: (128, 0, 0), 3: BLUE}, brush, BLACK))
    picture, ids = paint({1: RED, 2: GREEN, 3: BLUE}, brush, BLACK)
    write(f"soft-{brush_name}-palette.png", Image.fromarray(picture).quantize(64), ids)
soft = BRUSHES["soft"]
write("soft-16-bit.png", *paint(MUTED, soft, full=65535))
picture, ids = paint(greys(128, 255), soft, BLACK, full=65535)
write("soft-16-bit-grey.png", picture[..., 0], ids)
picture, ids = paint(MUTED, soft)
write("soft-premultiplied.png", Image.fromarray(picture).convert("RGBa").convert("RGBA"), ids)
write("soft-faint-layer.png", np.uint8(picture * (1, 1, 1, 0.4)), ids)
write(
    "soft-palette-with-alpha.png",
    Image.fromarray(paint({1: RED, 2: BLUE}, soft)[0]).quantize(),
    paint({1: RED, 2: BLUE}, soft)[1],
)
picture, ids = paint(greys(255), hard, BLACK)
write("soft-mask.jpg", picture[..., 0], ids, quality=90)
for ground_name, ground in {"black": BLACK, "white": WHITE}.items():
    write(f"soft-fine-greys-on-{ground_name}.png", *paint(greys(60, 160), BRUSHES["fine"], ground))
    write(f"greys-on-{ground_name}.png", *paint(greys(60, 160), hard, ground))
write("ids-on-white.png", *paint(greys(1, 2), hard, WHITE))
write("black-on-white.png", *paint({2: BLACK, 1: (1, 1, 1)}, hard, WHITE))
write("soft edges.png", paint(greys(1, 2), BRUSHES["smoothed"], BLACK)[0][..., 0])
thin = np.zeros(ROWS.shape, np.uint8)
cv2.line(thin, (20, 20), (200, 30), 200, 1, cv2.LINE_AA)
cv2.line(thin, (20, 120), (200, 90), 255, 1, cv2.LINE_AA)
write("too thin.png", thin)

picture, ids = paint(PRIMARIES, hard)
write("colours.png", picture, ids)
write("colours-lossless.webp", picture, ids, lossless=True)
write("colours-undeclared-alpha.tif", picture, ids, photometric="rgb", extrasamples=["unspecified"])
write("colours-floats.npy", picture / 255, ids)
write("colours-on-black.bmp", *paint(MUTED, hard, BLACK))
write("black-and-white-on-clear.png", *paint({1: BLACK, 255: WHITE}, hard))
write("lossy compression.jpg", paint(PRIMARIES, hard, BLACK)[0])
write("lossy compression.webp", picture)

order = [BLACK, BLUE, RED, GREEN, YELLOW]
for suffix in ["png", "bmp", "tiff"]:
    write(f"palette.{suffix}", with_palette(ids, order), ids)
write("palette-clear-first.png", with_palette(ids, order), ids, transparency=0)
write(
    "palette-clear-last.png",
    with_palette((ids - 1) % 5, order[1:] + [BLACK]),
    np.choose(ids, [0, 4, 1, 2, 3]),
    transparency=4,
)
write("palette-black-last.png", with_palette((ids - 1) % 5, [RED, YELLOW, GREEN, BLUE, BLACK]), ids)
write("palette-white-last.png", with_palette((ids - 1) % 5, [RED, YELLOW, GREEN, BLUE, WHITE]), ids)
write("palette-white-first.png", with_palette(ids, [WHITE, *order[1:]]), ids)
write("palette-white-unused-black.png", with_palette(np.where(ids, ids, 5), [*order, WHITE]), ids)
write(
    "palette-of-dark-ids.png",
    with_palette(ids, [(grey,) * 3 for grey in (0, 7, 2, 1, 255)]),
    np.choose(ids, [0, 7, 2, 1, 255]),
)

ids = np.choose(ids, [0, 1, 2, 7, 255])
write("ids-min-is-white.tif", np.uint8(ids), ids, photometric="miniswhite")
write("ids-min-is-white-32.tif", np.int32(ids), ids, photometric="miniswhite")
write("mask-bool.tif", ids > 0, ids > 0)
write("ids-last-axis.npy", ids[..., None], ids)
for suffix in ["png", "bmp", "pgm", "tif", "npy"]:
    write(f"ids.{suffix}", np.uint8(ids), ids)
for suffix in ["png", "pgm", "tif"]:
    write(f"ids-16-bit.{suffix}", np.uint16(ids), ids)
for kind in ["int32", "int64", "float32"]:
    write(f"ids-{kind}.tif", ids.astype(kind), ids)
    write(f"ids-{kind}.npy", ids.astype(kind), ids)
write("ids-times-257.png", np.uint16(ids * 257), ids)
write("mask-16-bit.png", np.uint16((ids > 0) * 65535), (ids > 0) * 255)
write("mask-1-bit.png", ids > 0, ids > 0)
write("mask-bool.npy", ids > 0, ids > 0)
write("ids-with-a-hole.png", np.uint8(np.dstack([ids, (COLUMNS < 80) * 255])), ids * (COLUMNS < 80))
picture = paint(greys(1, 2), lambda d: np.clip(6 - d, 0, 1) * (COLUMNS < 100))[0]
write("ids-with-soft-alpha.png", picture, picture[..., 0] * (picture[..., 3] > 0))
tags = Image.Exif()
tags[274] = 6
write("ids-turned.png", np.uint8(np.rot90(ids)), ids, exif=tags.tobytes())
write("ids-with-a-stale-tag.png", np.uint8(ids), ids, exif=tags.tobytes())

seeds = RANDOM.uniform(0, (160, 240), (250, 2))
distances = np.hypot(ROWS[..., None] - seeds[:, 0], COLUMNS[..., None] - seeds[:, 1])
cells = distances.argmin(axis=2) + 1
for name, many in {
    "cells": cells,
    "nuclei": cells * (distances.min(axis=2) < 3),
    "random": RANDOM.integers(0, 256, ROWS.shape),
    "outlined": np.digitize(-distance_to(PATHS[0]), [-20, -6, -5]),
    "rings": np.maximum(0, 9 - np.hypot(ROWS - 80, COLUMNS - 120) // 8),
}.items():
    write(f"many-ids-{name}.png", np.uint8(many), many)
write("many-ids-palette.png", with_palette(cells, RANDOM.integers(0, 256, (256, 3))), cells)

photo = np.uint8(
    cv2.GaussianBlur(RANDOM.normal(128, 150, (160, 240, 3)), (0, 0), 2).clip(0, 250)
    + RANDOM.integers(0, 5, (160, 240, 3))
)
write("like a photo.png", photo)
write("like a photo.pgm", photo[..., 0])
write("painted on the photo.png", np.where(ids[..., None] > 0, np.uint8(RED), photo))
write("too many.png", RANDOM.integers(0, 256, (160, 240, 3), np.uint8))
write("the value 300.png", np.uint16(ids > 0) * 300)
write("the value 70000.npy", (ids > 0) * 70000)
write("the value -1.tif", -np.int16(ids > 0))
write("the value 0.5.npy", (ids > 0) * 0.5)
write("2 pages.tif", np.uint8([ids, ids]))
write("EXIF orientation.png", np.uint8(ids.T))
