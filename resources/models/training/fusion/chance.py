"""Random numbers and random fields."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
HEIGHT, WIDTH = 352, 480


class Chance:
    def __init__(self, *seed: int) -> None:
        self.numbers = np.random.default_rng(seed)

    def happens(self, share: float) -> bool:
        return bool(self.numbers.random() < share)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * float(self.numbers.random())

    def scale(self, low: float, high: float) -> float:
        return math.exp(self.between(math.log(low), math.log(high)))

    def whole(self, least: int, most: int) -> int:
        return int(self.numbers.integers(least, most + 1))

    def normal(self, *shape: int) -> Array:
        return np.asarray(self.numbers.standard_normal(shape, np.float32))

    def index(self, weights: Array) -> int:
        sums = np.cumsum(weights, dtype=np.float64)
        return int(np.searchsorted(sums, self.between(0, sums[-1]), "right"))

    def field(self, grain: float, stretch: float = 1) -> Array:
        """Smooth noise of about unit deviation, whose bumps are `grain` pixels wide."""
        rows, columns = (
            math.ceil(side / width) + 3 for side, width in ((HEIGHT, grain), (WIDTH, grain * stretch))
        )
        scaling = np.array([[1 / (grain * stretch), 0, 1], [0, 1 / grain, 1]])
        return np.asarray(
            np.asarray(
                cv2.warpAffine(
                    self.normal(rows, columns),
                    scaling,
                    (WIDTH, HEIGHT),
                    flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
                )
            )
            * 1.15
        )

    def warped(self, planes: Array, grain: float, amount: float) -> Array:
        x, y = np.meshgrid(np.arange(WIDTH, dtype=np.float32), np.arange(HEIGHT, dtype=np.float32))
        return np.asarray(
            cv2.remap(
                planes,
                x + amount * self.field(grain),
                y + amount * self.field(grain),
                cv2.INTER_NEAREST,
                borderMode=cv2.BORDER_REFLECT,
            )
        )


def blurred(planes: Array, deviation: float) -> Array:
    return np.asarray(cv2.GaussianBlur(planes.astype(np.float32), (0, 0), deviation)).reshape(planes.shape)


def depth_in(mask: Array) -> Array:
    return np.asarray(np.minimum(cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, 3), 500))


def in_bytes(picture: Array) -> Array:
    return np.asarray(np.round(np.clip(picture, 0, 1) * 255), np.uint8)
