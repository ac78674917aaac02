#!/usr/bin/env python3
"""Writes textures and microscopy-like images with known truth, as a dataset for `daub evaluate`.

Strokes are simulated: a few for each label, on only a few of its instances, and clear of its edges.
"""

import argparse
from pathlib import Path
from typing import Iterator, NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage import data, draw, filters, morphology, segmentation

Random = np.random.Generator
SHAPE = (256, 256)
ROWS, COLUMNS = np.indices(SHAPE)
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


def field(random: Random, scale: float | tuple[float, float], shape: tuple[int, ...] = SHAPE) -> np.ndarray:
    """Smooth noise of mean 0 and deviation 1."""
    noise = ndimage.gaussian_filter(random.normal(size=shape), scale, mode="wrap")
    return (noise - noise.mean()) / noise.std()


def cells(random: Random, count: int, waviness: float) -> np.ndarray:
    """A Voronoi partition with wavy borders, numbered from 0."""
    y, x = ROWS + waviness * field(random, 12), COLUMNS + waviness * field(random, 12)
    return np.argmin([np.hypot(y - row, x - column) for row, column in random.random((count, 2)) * SHAPE], 0)


def ellipses(
    random: Random, count: int, radii: tuple[float, float], room: np.ndarray | None = None
) -> np.ndarray:
    """At most so many, apart from each other and within the room, numbered from 1."""
    found = np.zeros(SHAPE, int)
    free = np.ones(SHAPE, bool) if room is None else room.copy()
    for _ in range(5 * count):
        centre, radius, angle = random.random(2) * SHAPE, random.uniform(*radii), random.uniform(0, np.pi)
        axes = radius * np.array([1, random.uniform(0.7, 1)])
        pixels = draw.ellipse(*centre, *axes, SHAPE, angle)
        if found.max() < count and free[pixels].all():
            found[pixels] = found.max() + 1
            free[draw.ellipse(*centre, *(axes + 2), SHAPE, angle)] = False
    return found


def each(random: Random, instances: np.ndarray, low: float, high: float) -> np.ndarray:
    """One random value for all the pixels of each instance."""
    return random.uniform(low, high, instances.max() + 1)[instances]


def photographed(random: Random, light: np.ndarray, blur: float, noise: float) -> np.ndarray:
    blurred = ndimage.gaussian_filter(light, (blur, blur, 0)[: light.ndim])
    return np.round(255 * np.clip(blurred + random.normal(0, noise, light.shape), 0, 1)).astype(np.uint8)


def counted(random: Random, light: np.ndarray, blur: float, photons: float) -> np.ndarray:
    """As a 16-bit camera sees it under uneven light, with shot noise, read noise and an offset."""
    row, column = random.uniform(0.2, 0.8, 2) * SHAPE
    lamp = np.exp(-((np.hypot(ROWS - row, COLUMNS - column) / 250) ** 2))
    electrons = random.poisson(photons * lamp * ndimage.gaussian_filter(np.maximum(light, 0), blur))
    return np.round(400 + 8 * (electrons + random.normal(0, 1.5, SHAPE))).astype(np.uint16)


def mosaic(random: Random, variant: int) -> Scene:
    """Three textures in nine patches: photographed in the even variants, and procedural in the odd."""
    if variant % 2 == 0:
        top, left = random.integers(0, 256, 2)
        textures = [
            photo()[top : top + 256, left : left + 256] / 255
            for photo in (data.brick, data.grass, data.gravel)
        ]
    else:
        angle, period = random.uniform(0, np.pi), random.uniform(4, 8)
        phase = (COLUMNS * np.cos(angle) + ROWS * np.sin(angle)) / period + 0.3 * field(random, 10)
        patterns = [
            1.4 * np.sin(2 * np.pi * phase),
            field(random, 0.6),
            field(random, 2),
            field(random, (0.6, 4)),
        ]
        textures = [
            random.uniform(0.45, 0.55) + 0.12 * patterns[index] for index in random.permutation(4)[:3]
        ]
    truth = cells(random, 9, 5) % 3
    return Scene(photographed(random, np.choose(truth, textures), 0, 0.02), truth + 1, (2, 2, 2))


def nuclei(random: Random, variant: int) -> Scene:
    """Fluorescent and mottled, of unequal brightness, in a haze."""
    instances = ellipses(random, 40, (8, 15))
    inside = instances > 0
    haze = 0.12 + 0.02 * field(random, 20) + 0.15 * ndimage.gaussian_filter(inside * 1.0, 8)
    light = haze + inside * each(random, instances, 0.4, 1) * (1 + 0.15 * field(random, 1.5))
    return Scene(counted(random, light, 1.2, (300, 60, 25, 10)[variant]), inside + 1, (3, 3))


def grains(random: Random, variant: int) -> Scene:
    """An etched alloy: a bright phase, a grey one and a lamellar one, with dark grain boundaries."""
    instances = cells(random, 60, 1.5)
    phase = instances % 3
    angle, period = each(random, instances, 0, np.pi), each(random, instances, 3.5, 7)
    lamellae = np.sin(
        2 * np.pi * (COLUMNS * np.cos(angle) + ROWS * np.sin(angle)) / period + field(random, 6)
    )
    light = np.choose(phase, [0.75, 0.55 + 0.02 * field(random, 1), 0.5 + 0.25 * lamellae])
    light += each(random, instances, -0.05, 0.05)
    light *= (1 + 0.03 * field(random, 50)) * (1 - 0.4 * segmentation.find_boundaries(instances))
    if variant % 2 == 1:
        light = light[..., None] * np.array([[1, 0.97, 0.9], [1, 0.92, 0.84], [1, 0.94, 0.88]])[phase]
    return Scene(photographed(random, light, 0.7, (0.01, 0.02, 0.04, 0.06)[variant]), phase + 1, (3, 3, 3))


def tissue(random: Random, variant: int) -> Scene:
    """Haematoxylin and eosin: fibrous stroma, glands, their lumina, and nuclei in the first two."""
    height = field(random, 14)
    truth = np.digitize(height, [0, 1.1])
    instances = ellipses(random, 110, (3.5, 6.5), truth < 2)
    fibres = ndimage.map_coordinates(
        field(random, (0.8, 5)), [ROWS + 8 * field(random, 20), COLUMNS], mode="reflect"
    )
    eosin = np.choose(truth, [0.55 + 0.2 * fibres, 0.5 + 0.06 * field(random, 1), 0.05])
    haematoxylin = np.choose(truth, [0.1, 0.25 + 0.05 * field(random, 1.5), 0.02])
    haematoxylin += (instances > 0) * each(random, instances, 0.4, 0.9) * (1 + 0.2 * field(random, 0.8))
    density = haematoxylin[..., None] * (1.1, 1.3, 0.5) + np.maximum(eosin, 0)[..., None] * (0.12, 1.1, 0.45)
    light = 0.95 * np.exp(-density * (1 + 0.12 * field(random, 40))[..., None])
    image = photographed(random, light, 0.8, (0.01, 0.02, 0.04, 0.06)[variant])
    return Scene(image, np.where(instances > 0, 3, truth) + 1, (2, 2, 2, 4))


def fibres(random: Random, variant: int) -> Scene:
    """Two to five pixels wide: fluorescent in the even variants, and dark on a bright field in the odd."""
    strength = np.zeros(SHAPE)
    for _ in range(12):
        heading = random.uniform(0, 2 * np.pi) + 0.3 * field(random, 60, (800,))
        path = np.cumsum([np.sin(heading), np.cos(heading)], axis=1) / 2
        path = np.round(path.T - path[:, 400] + random.random(2) * SHAPE).astype(int)
        away = np.ones(SHAPE, bool)
        away[tuple(path[((path >= 0) & (path < SHAPE)).all(1)].T)] = False
        inside = ndimage.distance_transform_edt(away) <= random.uniform(0.8, 2.2)
        strength = np.maximum(strength, inside * random.uniform(0.6, 1))
    if variant % 2 == 0:
        image = counted(random, 0.25 + 0.04 * field(random, 15) + strength, 0.8, (150, 30)[variant // 2])
    else:
        light = (0.7 + 0.05 * field(random, 40) + 0.015 * field(random, 2)) * (1 - 0.45 * strength)
        image = photographed(random, light, 0.7, (0.015, 0.05)[variant // 2])
    return Scene(image, (strength > 0) + 1, (3, 3))


def particles(random: Random, variant: int) -> Scene:
    """Four to ten pixels across, on a grainy film: dark in the even variants, and bright in the odd."""
    instances = ellipses(random, 120, (2.2, 5))
    contrast = (instances > 0) * each(random, instances, 0.2, 0.35) * (1 if variant % 2 else -1)
    light = 0.5 + 0.03 * field(random, 40) + 0.025 * field(random, 1.2) + contrast
    return Scene(
        photographed(random, light, 0.8, (0.015, 0.03, 0.05, 0.08)[variant]), (instances > 0) + 1, (3, 5)
    )


def minerals(random: Random, variant: int) -> Scene:
    """Four evenly lit greys, two of them close, as large crystals and as inclusions in them."""
    inclusions = ellipses(random, 40, (4, 10))
    truth = np.where(inclusions > 0, inclusions, cells(random, 5, 6)) % 4
    light = np.choose(truth, np.array([0.15, 0.45, 0.55, 0.85]) + random.uniform(-0.02, 0.02, 4))
    return Scene(photographed(random, light, 0.8, (0.01, 0.02, 0.04, 0.06)[variant]), truth + 1, (2, 2, 2, 2))


def cracks(random: Random, variant: int) -> Scene:
    """One pixel wide and nearly sharp: in grey in the even variants, and faint on a tint in the odd."""
    plates = cells(random, 20, 3)
    inside = ndimage.maximum_filter(plates, 2) != ndimage.minimum_filter(plates, 2)
    light = (0.7 - 0.25 * inside)[..., None] * (1, 0.95, 0.9) if variant % 2 else 0.7 - 0.45 * inside
    return Scene(photographed(random, light, (0, 0.5)[variant // 2], 0.02), inside + 1, (3, 4))


FAMILIES = (mosaic, nuclei, grains, tissue, fibres, particles, minerals, cracks)


def coins(_random: Random, _variant: int) -> Scene:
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


def cases(seed: int, of_coins: bool) -> Iterator[tuple[str, Scene, np.ndarray]]:
    for index, family in enumerate([coins, coins] if of_coins else FAMILIES):
        for variant in range(VARIANTS):
            random = np.random.default_rng([seed, index, variant])
            scene = family(random, variant)
            number = index * VARIANTS + variant if of_coins else variant
            yield f"{family.__name__}_{number}", scene, scribbles(random, scene)


def write_dataset(folder: Path, seed: int, of_coins: bool) -> None:
    for name, scene, painted in cases(seed, of_coins):
        for part, values in (
            ("images", scene.image),
            ("scribbles", painted),
            ("truth", scene.truth.astype(np.uint8)),
        ):
            (folder / part).mkdir(parents=True, exist_ok=True)
            Image.fromarray(values).save(folder / part / f"{name}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="another gives other images and strokes")
    parser.add_argument(
        "--coins", action="store_true", help="scikit-image's coins instead, painted in eight ways"
    )
    arguments = parser.parse_args()
    write_dataset(arguments.folder, arguments.seed, arguments.coins)
