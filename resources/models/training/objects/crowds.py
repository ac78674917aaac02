"""Crowds of things that touch: where each lies, and how deep each of its pixels is."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from fusion.chance import HEIGHT, WIDTH, Array, Chance, depth_in

# Scenes are drawn twice as fine as the network's grid, where the usual object has a radius of 5.
RADIUS = 10
DEEPEST = 1.6 * RADIUS


@dataclass
class Crowd:
    ids: Array
    height: Array  # From 0 at an object's outline to 1 along its middle.
    layers: Array  # How many objects would cover a pixel if none gave way.


@dataclass
class Kind:
    spread: float
    stretch: float
    wobble: float
    corners: bool


def reach(chance: Chance, kind: Kind, radius: float) -> Array:
    """Below 1 inside one object, whose centre is that of the array."""
    stretch = math.sqrt(chance.scale(1, kind.stretch) * (2 if chance.happens(0.04) else 1))
    half = int(1.4 * radius * stretch) + 2
    y, x = np.ogrid[-half : half + 1, -half : half + 1]
    turned = ((x + 1j * y) * np.exp(1j * chance.between(0, math.pi))).astype(np.complex64)
    place = (turned.real / stretch + 1j * turned.imag * stretch) / radius
    if kind.corners:
        sides = chance.whole(4, 7)
        normals = [np.exp(2j * math.pi * (side + chance.between(0, 0.4)) / sides) for side in range(sides)]
        return np.asarray(np.max([(place * normal).real for normal in normals], 0) * 1.1)
    angle = np.angle(place)
    waves = sum(np.cos(k * angle + chance.between(0, 7)) * chance.between(0, 3) / k for k in (2, 3, 4, 5))
    return np.asarray(np.abs(place) / (1 + kind.wobble * waves))


def scatter(chance: Chance) -> tuple[Array, Array]:
    kind = Kind(
        chance.scale(0.1, 0.5), chance.scale(1.2, 3.2), chance.scale(0.01, 0.11), chance.happens(0.12)
    )
    usual, cover = RADIUS * chance.scale(0.75, 1.4), chance.scale(0.1, 0.8)
    clinging, squeeze, occludes = chance.between(0, 0.7), chance.between(0.05, 0.35), chance.happens(0.35)
    margin = 400
    ids = np.zeros((HEIGHT + 2 * margin, WIDTH + 2 * margin), np.int32)
    nearest, layers = np.ones(ids.shape, np.float32), np.zeros(ids.shape, np.float32)
    placed: list[tuple[complex, float]] = []
    giants = chance.whole(1, 3) if chance.happens(0.2) else 0
    for _ in range(int(1.6 * cover * HEIGHT * WIDTH / (math.pi * usual**2))):
        radius = usual * math.exp(kind.spread * float(np.clip(chance.normal(1)[0], -2.5, 2.5)))
        radius = usual * chance.between(2, 7) if len(placed) < giants else max(radius, 2.5)
        centre = complex(chance.between(-5, WIDTH + 5), chance.between(-5, HEIGHT + 5))
        if placed and chance.happens(clinging):
            other, size = placed[chance.whole(0, len(placed) - 1)]
            centre = other + (size + radius) * chance.between(0.6, 1.15) * np.exp(1j * chance.between(0, 7))
        own = reach(chance, kind, radius)
        half = len(own) // 2
        left, top = int(centre.real) + margin - half, int(centre.imag) + margin - half
        box = np.s_[max(top, 0) : top + len(own), max(left, 0) : left + len(own)]
        inside = own < 1
        if ids[box].shape != own.shape or (ids[box][inside] > 0).mean() > squeeze:
            continue
        if (nearest[box][inside] < 0.35).any():
            continue
        placed.append((centre, radius))
        wins = inside if occludes else own < nearest[box]
        ids[box][wins], nearest[box][wins] = len(placed), own[wins]
        layers[box] += inside
    return ids[margin:-margin, margin:-margin], layers[margin:-margin, margin:-margin]


def seams_in(ids: Array, side: int) -> Array:
    """Where a window of that side holds two objects."""
    window = np.ones((side, side), np.uint8)
    highest = cv2.dilate(ids.astype(np.float32), window)
    return np.asarray(cv2.erode(np.where(ids > 0, ids, 1e6).astype(np.float32), window) < highest)


def make_crowd(chance: Chance) -> Crowd:
    ids, layers = scatter(chance)
    depth = np.minimum(depth_in((ids > 0) & ~seams_in(ids, 3)), DEEPEST)
    deepest = np.ones(ids.max() + 1, np.float32)
    np.maximum.at(deepest, ids, depth)
    return Crowd(ids, depth / deepest[ids], layers)
