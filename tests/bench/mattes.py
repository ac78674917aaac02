"""Scores cut-outs on composites whose matte and foreground are known, beside PyMatting's closed form."""

import argparse
import json
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pymatting
from numpy.typing import NDArray
from PIL import Image
from skimage import data

Array = NDArray[Any]
SIDE, FINE = 400, 4
# How many strands, and how long they are.
EDGES = {"crisp": (0, 0), "fur": (2500, 9), "hair": (700, 40)}
BAND_RADII = (3, 6, 10, 16, 24)


def matte_of(random: np.random.Generator, strands: int, length: float) -> Array:
    def outline(angle: Array) -> Array:
        radius = 115 + sum(22 / k * np.cos(k * angle + phases[k]) for k in range(2, 6))
        return np.asarray(SIDE / 2 * (1 + 1j) + radius * np.exp(1j * angle))

    def points(path: Array) -> Array:
        return np.asarray(np.round(FINE * np.stack([path.real, path.imag], 1)), np.int32)

    phases = random.uniform(0, 7, 6)
    fine = np.zeros((FINE * SIDE, FINE * SIDE), np.uint8)
    cv2.fillPoly(fine, [points(outline(np.linspace(0, 2 * np.pi, 720)))], 255)
    for angle in random.uniform(0, 2 * np.pi, strands):
        heading = (
            angle + 0.6 * np.sin(5 * angle) + random.normal(0, 0.3) + np.cumsum(random.normal(0, 0.08, 12))
        )
        steps = length / 12 * min(random.exponential(0.6), 1.3) * np.exp(1j * heading)
        path = outline(np.array(angle)) + np.concatenate([[0], np.cumsum(steps)])
        cv2.polylines(fine, [points(path)], False, 255, int(random.integers(1, 3)))
    matte = cv2.resize(fine.astype(np.float32) / 255, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(matte, (0, 0), 0.5))


def patch(random: np.random.Generator, photo: Array, side: int) -> Array:
    top, left = (random.integers(0, length - side + 1) for length in photo.shape[:2])
    part = photo[top : top + side, left : left + side]
    return np.asarray(np.clip(cv2.resize(part / 255, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC), 0, 1))


def widened(mask: Array, radius: int) -> Array:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)
    return np.asarray(cv2.dilate(mask.astype(np.uint8), disc) > 0)


def with_band(project: Path, band: Array) -> None:
    """Does what the matte brush would."""
    y, x = np.nonzero(np.diff(band, axis=1, prepend=False, append=False))
    runs = np.stack([np.diff(y[::2], prepend=0), np.diff(x[::2], prepend=0), x[1::2] - x[::2]], 1)
    with zipfile.ZipFile(project) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files["project.json"])
    manifest["images"][0]["retouch"] = "retouch.json"
    files["project.json"] = json.dumps(manifest).encode()
    files["retouch.json"] = json.dumps({"marks": [], "band": runs.ravel().tolist()}).encode()
    with zipfile.ZipFile(project, "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)


def closed_form(image: Array, mask: Array, band: Array) -> Array:
    matte = np.clip(pymatting.estimate_alpha_cf(image, np.where(band, 0.5, mask)), 0, 1)
    return np.dstack([pymatting.estimate_foreground_ml(image, matte), matte])


def cut_outs(image: Array, matte: Array, options: argparse.Namespace) -> dict[str, Array]:
    """All start from the true matte at a half, smoothed as a segmentation would be."""
    mask = cv2.GaussianBlur(matte, (0, 0), 1.5) > 0.5
    brushed = widened((matte > 0.02) & (matte < 0.98), 4)
    found = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def run(program: str, *words: str) -> None:
            subprocess.run([program, *words], cwd=folder, check=True, capture_output=True)

        def exported(program: str, project: str) -> Array:
            run(program, "export", project, "--format", "cutout", "-o", "out")
            return np.asarray(Image.open(folder / "out/image.png").convert("RGBA")) / 255

        Image.fromarray(np.uint8(np.round(255 * image))).save(folder / "image.png")
        Image.fromarray(np.uint8(mask) + 1).save(folder / "mask.png")
        inputs = ["image.png", "--scribbles", "mask.png", "--background", "1", "--preset", "objects"]
        run(options.daub, "project", *inputs, "-o", "work.daub")
        if options.earlier:
            found["earlier Daub"] = exported(options.earlier, "work.daub")
        found["Daub"] = exported(options.daub, "work.daub")
        with_band(folder / "work.daub", brushed)
        found["Daub, brushed"] = exported(options.daub, "work.daub")
    if options.peer:
        for radius in BAND_RADII:
            band = widened(mask, radius) & widened(~mask, radius)
            found[f"closed form, band of {radius}"] = closed_form(image, mask, band)
        found["closed form, brushed"] = closed_form(image, mask, brushed)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--daub", default=str(Path("build/bin/daub").resolve()))
    parser.add_argument("--earlier", help="the absolute path of another Daub to compare with")
    parser.add_argument("--no-peer", dest="peer", action="store_false")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    photos = [data.coffee(), data.rocket(), data.astronaut(), data.stereo_motorcycle()[0]]
    errors: dict[str, dict[str, list[Array]]] = {}
    for edge, (strands, length) in EDGES.items():
        random = np.random.default_rng([options.seed, strands])
        for index in range(8):
            front = patch(random, data.chelsea(), 200) * random.uniform(0.3, 1) ** (index % 2)
            matte = matte_of(random, strands, length)
            back = patch(random, photos[index // 2], 300)
            mixed = matte[..., None] * front + (1 - matte[..., None]) * back
            image = np.round(255 * np.clip(mixed + random.normal(0, 0.004, mixed.shape), 0, 1)) / 255
            for method, cut in cut_outs(image, matte, options).items():
                # The colour's error is that of the cut-out laid on mid grey.
                laid = cut[..., 3:] * (cut[..., :3] - 0.5) - matte[..., None] * (front - 0.5)
                sums = np.array([np.abs(cut[..., 3] - matte).sum(), np.abs(laid).mean(2).sum()])
                errors.setdefault(method, {}).setdefault(edge, []).append(sums)
    print(f"{'summed error: opacity / colour':32}" + "".join(f"{edge:>14}" for edge in EDGES))
    for method, by_edge in errors.items():
        means = [np.mean(by_edge[edge], 0) for edge in EDGES]
        print(f"{method:32}" + "".join(f"{opacity:8.0f} /{colour:4.0f}" for opacity, colour in means))


if __name__ == "__main__":
    main()
