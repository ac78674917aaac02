#!/usr/bin/env python3
"""Writes oracles/: seeded inputs, and what SciPy, PyWavelets and OpenCV make of them."""

import math
from pathlib import Path

import cv2
import numpy as np
import numpy.typing as npt
import pywt
import scipy
from scipy import ndimage, stats

Array = npt.NDArray[np.floating]

FOLDER = Path(__file__).parent / "oracles"


def save(name: str, values: Array) -> None:
    np.save(FOLDER / f"{name}.npy", np.ascontiguousarray(values, dtype=np.float64))


def save_input(name: str, shape: tuple[int, ...], seed: int) -> Array:
    """Uniform values in [0, 1) that floats hold exactly."""
    values = np.random.default_rng(seed).random(shape, dtype=np.float32).astype(np.float64)
    save(name, values)
    return values


def write_low_pass(image: Array) -> None:
    for taps in (3, 5, 9):
        weights = [math.comb(taps - 1, i) for i in range(taps)]
        sums = np.stack([image, np.ones_like(image)])
        for axis in (2, 1):
            sums = ndimage.correlate1d(sums, weights, axis=axis, mode="constant")
        save(f"scipy_low_pass_{taps}", sums[0] / sums[1])
    save("opencv_pyr_down", cv2.pyrDown(image))


def cdf97_step(values: Array, axis: int) -> Array:
    """[low | high] along one axis."""
    kept = range(2, 2 + values.shape[axis] // 2)
    halves = pywt.dwt(values, "bior4.4", "reflect", axis=axis)
    return np.concatenate([half.take(kept, axis) for half in halves], axis)


def cdf97_pyramid(image: Array, levels: int) -> Array:
    result = image.copy()
    for level in range(levels):
        corner = result[: image.shape[0] >> level, : image.shape[1] >> level]
        corner[...] = cdf97_step(cdf97_step(corner, 1), 0)
    return result


def cdf97_volume(volume: Array, levels: list[int]) -> Array:
    result = volume.copy()
    for axis in (2, 1, 0):
        for level in range(levels[axis]):
            low = np.moveaxis(result, axis, 0)[: volume.shape[axis] >> level]
            low[...] = cdf97_step(low, 0)
    return result


def write_wavelets() -> None:
    signal = save_input("signal", (1, 38), 2)
    save("pywt_haar_signal", np.hstack(pywt.dwt(signal, "haar", "periodization")))
    save("pywt_cdf97_signal", cdf97_step(signal, 1))

    tile = save_input("tile", (24, 40), 3)
    save("pywt_haar_tile", pywt.coeffs_to_array(pywt.wavedec2(tile, "haar", "periodization", level=3))[0])
    save("pywt_cdf97_tile", cdf97_pyramid(tile, 3))

    volume = save_input("volume", (6, 12, 16), 4)
    levels = [1, 2, 3]  # z, y, x
    save("pywt_haar_volume", pywt.fswavedecn(volume, "haar", "periodization", levels=levels).coeffs)
    save("pywt_cdf97_volume", cdf97_volume(volume, levels))


def gaussian_kernel(sigma: float, order: int) -> Array:
    radius = math.ceil((3.09023230616781, 3.46087178201605, 3.82922419517181)[order] * sigma)
    edges = np.arange(-radius, radius) + 0.5
    gaussian = stats.norm(scale=sigma)
    integral = (gaussian.cdf(edges), gaussian.pdf(edges), -edges / sigma**2 * gaussian.pdf(edges))[order]
    return np.diff(integral, prepend=0, append=1 if order == 0 else 0)


def write_derivatives(image: Array) -> None:
    def derivative(order_x: int, order_y: int) -> Array:
        columns = ndimage.convolve1d(image, gaussian_kernel(1.5, order_y), axis=0, mode="mirror")
        return ndimage.convolve1d(columns, gaussian_kernel(1.5, order_x), axis=1, mode="mirror")

    orders = ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2))  # rx, ry, rxx, rxy, ryy
    save("scipy_derivatives", np.stack([derivative(*order) for order in orders]))


def gabor(degrees: float) -> Array:
    y, x = np.mgrid[-5:6, -5:6]
    theta = math.radians(degrees)
    u = x * math.cos(theta) - y * math.sin(theta)
    v = x * math.sin(theta) + y * math.cos(theta)
    values = np.exp(-(u**2 + 0.3**2 * v**2) / (2 * 4.5128**2)) * np.cos(2 * math.pi * u / 5.641)
    values[np.hypot(x, y) > 11 / 2] = 0
    values -= values.mean()
    return values / np.linalg.norm(values)


def write_s1(image: Array) -> None:
    def response(degrees: float) -> Array:
        return cv2.matchTemplate(np.float32(image), np.float32(gabor(degrees)), cv2.TM_CCORR_NORMED)

    save("opencv_s1", np.abs([response(degrees) for degrees in (0, 45, 90, 135)]))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    image = save_input("image", (26, 37), 1)
    write_low_pass(image)
    write_wavelets()
    write_derivatives(image)
    write_s1(image)
    (FOLDER / "README.md").write_text(
        f"Written by `../make_oracles.py` with NumPy {np.__version__}, SciPy {scipy.__version__}, "
        f"PyWavelets {pywt.__version__} and OpenCV {cv2.__version__}.\n"
    )


if __name__ == "__main__":
    main()
