"""Simulated users. Any style may meet any picture, so that it gives nothing away."""

import math

import cv2
import numpy as np

from .chance import Array, Chance, depth_in


def wander(depth: Array, start: int, length: float, margin: float, own: Chance) -> Array:
    """A line that keeps to the middle of a region, follows its edge or just goes on, until it would leave."""
    height, width = depth.shape
    style, bend = own.between(0, 1), own.between(-0.08, 0.08)
    wanted = 1e3 if style < 0.35 else depth.flat[start] if style < 0.75 else None
    first_heading = own.between(0, math.tau)
    halves = []
    for heading in (first_heading, first_heading + math.pi):
        points = [(float(start % width), float(start // width))]
        for step in range(round(length / 4)):
            options = []
            for turn in (0, -0.3, 0.3, -0.7, 0.7, *((-1.3, 1.3) if step == 0 else ())):
                x, y = (
                    points[-1][0] + 2 * math.cos(heading + turn),
                    points[-1][1] + 2 * math.sin(heading + turn),
                )
                if (
                    0 <= x < width - 0.5
                    and 0 <= y < height - 0.5
                    and (here := depth[round(y), round(x)]) >= margin
                ):
                    options.append((abs(turn) + (abs(here - wanted) if wanted else 0), turn, x, y))
            if not options:
                break
            _, turn, x, y = min(options)
            heading += turn + bend
            points.append((x, y))
        halves.append(points)
    return np.round(halves[0][::-1] + halves[1]).astype(np.int32)


def draw(strokes: Array, line: Array, label: int, width: int, allowed: Array | None) -> None:
    paint = np.zeros_like(strokes)
    cv2.polylines(paint, [line], False, 1, max(width - 1, 1))
    strokes[(paint > 0) & (True if allowed is None else allowed)] = label


def first_strokes(
    truth: Array, own: Chance, styles: tuple[float, float, float], share_near: float = 0
) -> Array:
    """`styles` weigh short strokes, long ones and clicks. Some users keep to one part of a picture."""
    habits = [
        (own.whole(2, 9), own.scale(20, 80), own.whole(1, 5), own.between(-0.8, 0.6)),
        (own.whole(1, 4), own.scale(90, 400), own.whole(1, 13), own.between(0.5, 2)),
        (own.whole(1, 2), 0.0, own.whole(3, 13), own.between(0.5, 2)),
    ]
    usual, is_sloppy, stays_near = own.index(np.array(styles)), own.happens(0.3), own.happens(share_near)
    y, x = np.indices(truth.shape)
    nearness = (1 + np.hypot(x - own.between(0, x.max()), y - own.between(0, y.max())) / 40) ** -7
    strokes = np.zeros_like(truth)
    for label in np.unique(truth[truth > 0]):
        most, length, width, boldness = habits[usual if own.happens(0.85) else own.index(np.array(styles))]
        region = truth == label
        depth = depth_in(np.pad(region, 1))[1:-1, 1:-1]
        margin = min(max(width / 2 + own.between(-0.5, 1.5), 0.9), float(np.quantile(depth[region], 0.75)))
        appeal = (
            np.clip(depth, 1, 30) ** boldness
            * (depth >= margin)
            * (nearness if stays_near and own.happens(0.75) else 1)
        ).ravel()
        for _ in range(most if own.happens(0.6) else own.whole(1, most)):
            line = wander(depth, own.index(appeal), length * own.scale(0.6, 1.4), margin, own)
            draw(strokes, line, int(label), min(width, round(2 * margin) + 1), None if is_sloppy else region)
    return strokes


def recorded_strokes(lines: Array, truth: Array, own: Chance) -> Array:
    """Some of a person's lines under a brush, and at least the longest of each label."""
    radius = 0 if own.happens(0.3) else 6 if own.happens(0.6) else own.whole(1, 6)
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
    is_sparing = own.happens(0.65)
    strokes = np.zeros_like(truth)
    for label in np.unique(truth[truth > 0]):
        _, parts, sizes, _ = cv2.connectedComponentsWithStats(
            ((lines == label) & (truth == label)).astype(np.uint8)
        )
        longest = 1 + np.argsort(-sizes[1:, cv2.CC_STAT_AREA])
        kept = longest[: own.whole(1, 3) if label == 1 else own.whole(1, 2)] if is_sparing else longest
        strokes[cv2.dilate(np.isin(parts, kept).astype(np.uint8), brush) > 0] = label
    return strokes


def corrected(strokes: Array, truth: Array, result: Array, count: int, own: Chance) -> Array:
    """With a short stroke in each of the largest wrong regions."""
    regions = []
    for label in np.unique(truth[truth > 0]):
        wrong = ((truth == label) & (result != label)).astype(np.uint8)
        _, parts, sizes, _ = cv2.connectedComponentsWithStats(wrong, connectivity=4)
        regions += [
            (sizes[part, cv2.CC_STAT_AREA], label, parts, part)
            for part in 1 + np.argsort(-sizes[1:, cv2.CC_STAT_AREA])[:count]
        ]
    strokes = strokes.copy()
    for _, label, parts, part in sorted(regions, key=lambda region: -int(region[0]))[:count]:
        depth = depth_in(np.pad(parts == part, 1))[1:-1, 1:-1]
        line = wander(depth, int(depth.argmax()), own.scale(8, 50), 0.9, own)
        draw(
            strokes, line, int(label), own.whole(3, 9), parts == part if own.happens(0.75) else truth == label
        )
    return strokes
