"""Paints scikit-image's coins in eight ways, as a dataset.

Strokes are simulated: a few for each label, on only a few of its instances, and clear of its edges.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage import data, filters, morphology, segmentation

Random = np.random.Generator
VARIANTS = 4
# Where scikit-image's coins lie, as (x, y), in rows of six.
COINS = (
    (44, 54),
    (100, 56),
    (155, 51),
    (215, 51),
    (276, 53),
    (335, 44),
    (45, 124),
    (103, 126),
    (154, 128),
    (206, 124),
    (270, 120),
    (336, 125),
    (44, 197),
    (102, 196),
    (154, 198),
    (212, 193),
    (274, 194),
    (347, 187),
    (46, 260),
    (114, 266),
    (172, 261),
    (244, 264),
    (301, 263),
    (358, 268),
)


class Scene(NamedTuple):
    image: np.ndarray
    truth: np.ndarray
    strokes: tuple[int, ...]
    """How many strokes each label gets."""


def coins() -> Scene:
    """The truth is computed: a watershed of the gradient, from each coin's middle and from between them."""
    image = data.coins()
    middles = np.zeros(image.shape, bool)
    middles[tuple(np.array(COINS).T[::-1])] = True
    distance, nearest = ndimage.distance_transform_edt(~middles, return_indices=True)
    between = segmentation.find_boundaries(np.ravel_multi_index(nearest, image.shape)) & (distance > 31)
    markers = np.where(distance < 15, 2, between | (distance > 36) | (ndimage.gaussian_filter(image, 2) < 45))
    truth = segmentation.watershed(filters.sobel(filters.gaussian(image, 0.7)), markers)
    # One coin has a dark notch, which the watershed follows.
    filled = morphology.convex_hull_object(truth == 2) & morphology.binary_closing(
        truth == 2, morphology.disk(6)
    )
    return Scene(image, filled + 1, (3, 3))


def stroke(random: Random, depth: np.ndarray, start: np.ndarray, margin: float) -> np.ndarray:
    """The middle line of a stroke that wanders from the start, and turns or ends to keep the margin."""
    line = np.zeros(depth.shape, bool)
    line[tuple(start)] = True
    first = random.uniform(0, 2 * np.pi)
    for heading in (first, first + np.pi):
        position = start.astype(float)
        for step in range(50):
            turns = np.array([0, -1, 1, -2, 2, -3, 3]) * (0.5 if step == 0 else 0.1)
            headings = heading + random.normal(0, 0.05) + turns
            steps = np.array([np.sin(headings), np.cos(headings)])
            ahead = sum(
                np.minimum(
                    ndimage.map_coordinates(depth, position[:, None] + reach * steps, order=1), margin + 3
                )
                for reach in (1, 3, 6)
            )
            heading, position = headings[ahead.argmax()], position + steps[:, ahead.argmax()]
            if ndimage.map_coordinates(depth, position[:, None], order=0)[0] < margin:
                break
            line[tuple(np.round(position).astype(int))] = True
    return line


def scribbles(random: Random, scene: Scene) -> np.ndarray:
    """Each stroke starts well away from the label's others. The brush narrows to fit thin regions."""
    painted = np.zeros(scene.truth.shape, np.uint8)
    for label, count in enumerate(scene.strokes, 1):
        depth = ndimage.distance_transform_edt(np.pad(scene.truth == label, 1))[1:-1, 1:-1]
        margin = min(np.percentile(depth[depth > 0], 70), 6)
        starts = np.argwhere(depth >= margin)
        away = np.ones(depth.shape)
        for _ in range(count):
            start = max(random.choice(starts, 4), key=lambda pixel: away[tuple(pixel)])
            painted[ndimage.distance_transform_edt(~stroke(random, depth, start, margin)) < 0.45 * margin] = (
                label
            )
            away = ndimage.distance_transform_edt(painted != label)
    return painted


def write_dataset(folder: Path, seed: int) -> None:
    scene = coins()
    for number in range(2 * VARIANTS):
        painted = scribbles(np.random.default_rng([seed, *divmod(number, VARIANTS)]), scene)
        for part, values in (("images", scene.image), ("scribbles", painted)):
            (folder / part).mkdir(parents=True, exist_ok=True)
            Image.fromarray(values).save(folder / part / f"coins_{number}.png")
