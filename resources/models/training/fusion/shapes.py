"""Layouts of things. Each returns a number for each thing's pixels, and 0 elsewhere.

`kind` draws what all pictures of a series share, and must be asked the same number of times in each.
"""

import math

import cv2
import numpy as np

from .chance import HEIGHT, WIDTH, Array, Chance, depth_in


def numbered(mask: Array) -> Array:
    return np.asarray(cv2.connectedComponents(mask.astype(np.uint8))[1], np.float32)


def blobs(kind: Chance, own: Chance, radius: float, cover: float) -> Array:
    """Nuclei, grains and particles, which may crowd, touch or keep apart."""
    spread, stretch, rough = kind.between(0.08, 0.45), kind.scale(1.1, 2.6), kind.between(0, 0.22)
    gap, crowding = kind.whole(0, 4) * kind.happens(0.7), kind.between(-1, 1.5)
    count = min(max(round(cover * own.scale(0.6, 1.6) * HEIGHT * WIDTH / (math.pi * radius**2)), 1), 1200)
    appeal = np.exp(max(crowding, 0) * own.field(90)[::4, ::4]).ravel()
    things = np.zeros((HEIGHT, WIDTH), np.float32)
    for number, place in enumerate(own.numbers.choice(appeal.size, count, p=appeal / appeal.sum()), 1):
        size, ratio = radius * math.exp(spread * own.between(-1.7, 1.7)), own.scale(1, stretch) ** 0.5
        middle = (place % (WIDTH // 4) * 4 + own.between(0, 4), place // (WIDTH // 4) * 4 + own.between(0, 4))
        angle = own.between(0, 180)
        for margin, value in ((gap, 0), (0, number)):
            cv2.ellipse(
                things, (middle, (2 * (size * ratio + margin), 2 * (size / ratio + margin)), angle), value, -1
            )
    return own.warped(things, max(radius * 1.2, 3), rough * radius)


def phases(kind: Chance, own: Chance) -> Array:
    grain, level, rough, stretch = (
        kind.scale(8, 140),
        kind.between(-0.3, 1.2),
        kind.scale(0.05, 0.5),
        kind.scale(0.6, 2),
    )
    return numbered(
        own.field(grain, stretch) + rough * own.field(grain / 3.5) > level + own.between(-0.3, 0.3)
    )


def walls_of(kind: Chance, own: Chance) -> tuple[Array, float]:
    """The distance to the walls of a foam, and the size of its cells."""
    size, bend, uneven = kind.scale(16, 90), kind.between(0, 0.25), kind.between(0, 1.4)
    appeal = np.exp(uneven * own.field(3 * size))
    seeds = own.numbers.random((HEIGHT, WIDTH), np.float32) > appeal / appeal.mean() / size**2
    cells = cv2.distanceTransformWithLabels(seeds.astype(np.uint8), cv2.DIST_L2, 5)[1].astype(np.float32)
    cells = own.warped(cells, size * 0.7, bend * size)
    return depth_in((cells == np.roll(cells, 1, 0)) & (cells == np.roll(cells, 1, 1))), size


def membranes(kind: Chance, own: Chance) -> Array:
    distance, size = walls_of(kind, own)
    width = min(kind.scale(0.7, 4), size / 9) * np.exp(kind.between(0.1, 0.5) * own.field(25))
    inside = cv2.GaussianBlur(
        (distance > width).astype(np.float32), (0, 0), kind.scale(0.3, 1) * min(width.mean(), 2)
    )
    return np.asarray(inside < 0.55, np.float32)


def precipitates(kind: Chance, own: Chance) -> Array:
    distance, size = walls_of(kind, own)
    inside = (distance > size * kind.between(0.03, 0.14) * np.exp(0.4 * own.field(size))).astype(np.float32)
    return numbered(cv2.GaussianBlur(inside, (0, 0), size * kind.between(0.03, 0.1)) > 0.6)


def lines(kind: Chance, own: Chance) -> Array:
    """Cracks, fibres and vessels."""
    count, width, jitter = (
        kind.scale(1, 4) if kind.happens(0.6) else kind.scale(4, 40),
        kind.scale(1, 6),
        kind.between(0, 0.8),
    )
    forks, bend = kind.between(0, 0.02), kind.scale(0.02, 0.2)
    things = np.zeros((HEIGHT, WIDTH), np.float32)
    starts = [
        (own.between(0.1, 0.9) * WIDTH, own.between(0.1, 0.9) * HEIGHT, own.between(0, 6.3), width)
        for _ in range(math.ceil(count * own.scale(0.6, 1.4)))
    ]
    starts += [(x, y, heading + math.pi, thickness) for x, y, heading, thickness in starts]
    for number, (x, y, heading, thickness) in enumerate(starts, 1):
        for turn, wobble, swell in own.normal(own.whole(10, 70), 3):
            heading += bend * turn
            to = x + 5 * math.cos(heading + jitter * wobble), y + 5 * math.sin(heading + jitter * wobble)
            cv2.line(
                things,
                (round(x), round(y)),
                (round(to[0]), round(to[1])),
                number,
                max(round(thickness * math.exp(0.2 * swell) - 0.4), 1),
            )
            x, y = to
            if own.happens(forks) and len(starts) < 3 * count + 6:
                starts.append((x, y, heading + own.between(-1.5, 1.5), thickness * 0.8))
    return things


def plants(kind: Chance, own: Chance) -> Array:
    """Rosettes of leaves or fronds."""
    count, reach, slimness, leaves = (
        kind.scale(1, 5),
        kind.scale(30, 130),
        kind.scale(2, 9),
        kind.scale(6, 70),
    )
    things = np.zeros((HEIGHT, WIDTH), np.float32)
    for number in range(1, math.ceil(count * own.scale(0.6, 1.4)) + 1):
        tips = [(own.between(0, WIDTH), own.between(0, HEIGHT), own.between(0, 6.3))] * 4
        for leaf in range(round(leaves)):
            x, y, heading = tips[own.whole(0, len(tips) - 1)]
            heading += own.between(-1, 1) * (3 if leaf < 6 else 0.9)
            length = reach * own.scale(0.6, 1.4) * 2 / leaves**0.4
            dx, dy = length * math.cos(heading), length * math.sin(heading)
            cv2.ellipse(
                things,
                ((x + dx / 2, y + dy / 2), (length * 1.1, max(length / slimness, 2)), math.degrees(heading)),
                number,
                -1,
            )
            tips.append((x + 0.7 * dx, y + 0.7 * dy, heading))
    return own.warped(things, 9, 1.2)


def body(kind: Chance, own: Chance) -> Array:
    """One large thing."""
    radius = kind.between(40, 130) * own.scale(0.8, 1.25)
    things = np.zeros((HEIGHT, WIDTH), np.float32)
    middle = (own.between(0.25, 0.75) * WIDTH, own.between(0.3, 0.7) * HEIGHT)
    cv2.ellipse(things, (middle, (2 * radius, radius * own.between(1.1, 2)), own.between(0, 180)), 1, -1)
    return own.warped(own.warped(things, radius, radius * kind.between(0.03, 0.25)), 12, kind.scale(0.3, 3))
