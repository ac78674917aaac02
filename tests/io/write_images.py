"""Writes the images that image_files_test.cpp reads, with the programs that people use.

Usage: write_images.py FOLDER. The files in each folder under same/ hold the picture in its reference.png.
"""

import os
import struct
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import tifffile
from PIL import Image

ROOT = Path(sys.argv[1]).resolve()
RANDOM = np.random.default_rng(1)
HEIGHT, WIDTH = 45, 70
ROWS, COLUMNS = np.mgrid[:HEIGHT, :WIDTH]
DISC = np.hypot(COLUMNS - 40, ROWS - 25) < 13
# How a camera stores an upright picture for each EXIF orientation.
STORED = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: np.rot90,
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, -1),
}


def enter(folder, reference=None):
    (ROOT / folder).mkdir(parents=True, exist_ok=True)
    os.chdir(ROOT / folder)
    if reference is not None:
        pillow("reference.png", reference)


def pillow(name, pixels, **options):
    Image.fromarray(np.ascontiguousarray(pixels)).save(name, **options)


def magick(*forms):
    for form in forms:
        subprocess.run(["convert", "reference.png", *form.split()], check=True)


def deep(pixels):
    return pixels.astype(np.uint16) * 257


def exif(code):
    tags = Image.Exif()
    tags[274] = code
    return tags.tobytes()


def indexed(pixels):
    colours, indices = np.unique(pixels.reshape(-1, pixels.shape[2]), axis=0, return_inverse=True)
    image = Image.fromarray(indices.reshape(pixels.shape[:2]).astype(np.uint8))
    image.putpalette(colours[:, :3].tobytes())
    return image, colours


def turned_forms(pixels, **tiff_options):
    for code, store in STORED.items():
        pillow(f"turned-{code}.png", store(pixels), exif=exif(code))
        pillow(f"turned-{code}.webp", store(pixels), exif=exif(code), lossless=True)
        tifffile.imwrite(f"turned-{code}.tif", store(pixels), extratags=[(274, "H", 1, code)], **tiff_options)


shades = RANDOM.integers(0, 5, (HEIGHT, WIDTH, 3)) * 9
colour = (np.where(DISC[..., None], (200, 90, 40), (50, 110, 170)) + shades).astype(np.uint8)
grey = (np.where(DISC, 170, 60) + RANDOM.integers(0, 40, DISC.shape)).astype(np.uint8)
opaque = np.dstack([colour, np.full_like(grey, 255)])

enter("same/colour", colour)
for suffix in ["bmp", "ppm", "tif"]:
    pillow(f"pillow.{suffix}", colour)
    cv2.imwrite(f"opencv.{suffix}", colour[..., ::-1])
for suffix in ["png", "ppm", "tif"]:
    cv2.imwrite(f"opencv-16.{suffix}", deep(colour[..., ::-1]))
for suffix in ["png", "bmp", "tif"]:
    pillow(f"opaque.{suffix}", opaque)
    cv2.imwrite(f"opencv-opaque.{suffix}", opaque[..., [2, 1, 0, 3]])
    indexed(colour)[0].save(f"palette.{suffix}")
pillow("unused-alpha.png", np.dstack([colour, 0 * grey]))
pillow("lossless.webp", colour, lossless=True)
pillow("wrong.JPG", colour, format="PNG")
for compression in ["tiff_lzw", "packbits"]:
    pillow(f"{compression}.TIFF", colour, compression=compression)
tifffile.imwrite("tiled-big.tif", colour, tile=(16, 32), bigtiff=True, compression="zlib", predictor=True)
tifffile.imwrite(
    "planar.tif", deep(colour).transpose(2, 0, 1), photometric="rgb", planarconfig="separate", byteorder=">"
)
for name, numbers in {
    "unit": colour / np.float32(255),
    "double": colour / 255,
    "to-255": np.float32(colour),
    "to-65535": np.float32(deep(colour)),
    "int32": np.int32(colour),
}.items():
    tifffile.imwrite(f"{name}.tif", numbers, photometric="rgb")
    np.save(f"{name}.npy", numbers)
np.save("opaque.npy", np.asfortranarray(opaque))
turned_forms(colour)
magick(
    "-interlace PNG interlaced.png",
    "-compress none text.ppm",
    "BMP2:os2.bmp",
    "BMP3:version-3.bmp",
    "version-5.bmp",
    "-type palette -compress RLE BMP3:run-lengths.bmp",
    "-define webp:lossless=true magick.webp",
    "plain.gif",
    "-interlace GIF interlaced.gif",
)
whole = Path("pillow.bmp").read_bytes()
rows = np.frombuffer(whole[54:], np.uint8).reshape(HEIGHT, -1)
Path("top-down.bmp").write_bytes(
    whole[:22] + struct.pack("<i", -HEIGHT) + whole[26:54] + rows[::-1].tobytes()
)

enter("same/grey", grey)
for suffix in ["png", "bmp", "ppm", "tif", "webp"]:
    pillow(f"as-rgb.{suffix}", np.dstack([grey] * 3), lossless=True)
for suffix in ["png", "pgm", "tif"]:
    cv2.imwrite(f"16-bit.{suffix}", deep(grey))
pillow("opaque.png", np.dstack([grey, opaque[..., 3]]))
pillow("pillow.bmp", grey)
pillow("float.tif", grey / np.float32(255))
tifffile.imwrite("min-is-white.tif", 255 - grey, photometric="miniswhite")
Path("comments.pgm").write_bytes(
    b"P5 # one\n70\r\n#two\r\n45 1020\n" + (np.uint16(grey) * 4).astype(">u2").tobytes()
)
magick("-compress none -depth 16 text.pgm")

enter("same/two-levels", DISC * np.uint8(255))
for suffix in ["png", "bmp", "pbm", "tif"]:
    pillow(f"1-bit.{suffix}", DISC)
magick("-compress none text.pbm", "-compress Group4 fax.tif", "-define bmp:subtype=RGB565 16-bit.bmp")
# ImageMagick writes no runs of four bits: each row is a run, a jump of nothing, and a literal stretch.
runs = b"".join(
    b"\4\0\0\2\0\0\0B" + bytes(16 * row[4::2] + row[5::2]) + b"\0\0\0" for row in np.uint8(DISC[::-1])
)
Path("4-bit-runs.bmp").write_bytes(
    struct.pack("<2s3I3i2H6I2I", b"BM", 0, 0, 62, 40, WIDTH, HEIGHT, 1, 4, 2, 0, 0, 0, 2, 0, 0, 0xFFFFFF)
    + runs
    + b"\0\1"
)

alpha = np.where(COLUMNS < 9, 0, np.where(ROWS < 5, 85, 255)).astype(np.uint8)
cut_out = np.dstack([np.where(ROWS[..., None] < 5, (210, 90, 30), colour), alpha]).astype(np.uint8)
enter("same/alpha", cut_out)
cv2.imwrite("16-bit.png", deep(cut_out[..., [2, 1, 0, 3]]))
pillow("pillow.tif", cut_out)
multiplied = np.dstack([deep(cut_out[..., :3]) * (alpha[..., None] / 255), deep(alpha)]).round()
tifffile.imwrite("associated.tif", multiplied.astype(np.uint16), extrasamples=["assocalpha"])
np.save("bytes.npy", cut_out)
np.save("to-255.npy", np.float32(cut_out))
image, entries = indexed(cut_out * (alpha > 0)[..., None])
image.save("palette.png", transparency=entries[:, 3].tobytes())
turned_forms(cut_out, extrasamples=["unassalpha"])
magick("version-5.bmp")

enter("same/grey-with-holes", np.dstack([grey, (alpha > 0) * np.uint8(255)]))
pillow("colour-key.png", grey * (alpha > 0), transparency=0)
pillow("colour-key.gif", grey * (alpha > 0), transparency=0)
magick("alpha.tif")
tifffile.imwrite("not-a-number.tif", np.where(alpha > 0, grey / 255, np.nan).astype(np.float32))
np.save("not-a-number.npy", np.where(alpha > 0, grey / 255, np.nan))

smooth = np.dstack([60 + 2 * COLUMNS, 40 + 3 * ROWS, 150 - ROWS - COLUMNS]).astype(np.uint8)
enter("lossy", smooth)
for code, store in STORED.items():
    pillow(f"turned-{code}.jpg", store(smooth), exif=exif(code), quality=95)
pillow("turned.webp", STORED[6](smooth), exif=exif(6), quality=95)
pillow("progressive.jpg", smooth, progressive=True, quality=95)
light = smooth.max(axis=2, keepdims=True)
inks = np.dstack([255 - 255.0 * smooth / light, 255 - light]).round().astype(np.uint8)
for suffix in ["jpg", "tif"]:
    Image.frombytes("CMYK", (WIDTH, HEIGHT), inks.tobytes()).save(f"cmyk.{suffix}")
magick("-colorspace CMYK -quality 95 -sampling-factor 2x2,1x1,1x1,2x2 ycck.jpg")
for name in ["cmyk", "ycck"]:
    Path(f"{name}-unmarked.jpg").write_bytes(Path(f"{name}.jpg").read_bytes().replace(b"Adobe", b"Other"))

twelve = np.uint16(grey) * 16 + RANDOM.integers(0, 16, grey.shape, np.uint16)
enter("twelve-bit")
cv2.imwrite("as-it-is.png", twelve)
tifffile.imwrite("shifted.tif", twelve << 4)
tifffile.imwrite("float.tif", np.float32(twelve))
Path("maxval.pgm").write_bytes(b"P5 70 45 4095\n" + twelve.astype(">u2").tobytes())

enter("other")
pillow("disc.png", DISC + np.uint8(1))
tifffile.imwrite("infrared.tif", np.dstack([colour, alpha]), photometric="rgb", extrasamples=["unspecified"])
np.save("infrared.npy", np.dstack([colour, alpha * 10.0]))
tifffile.imwrite(
    "stack.tif",
    np.stack([twelve, twelve + 1, twelve + 2]),
    imagej=True,
    resolution=(4, 2),
    metadata={"unit": "um", "axes": "ZYX"},
)
tifffile.imwrite(
    "composite.tif",
    np.stack([twelve + page for page in range(8)]).reshape(2, 4, *twelve.shape),
    imagej=True,
    metadata={"axes": "ZCYX"},
)
Image.new("1", (6000, 6000), 1).save("large.bmp")
