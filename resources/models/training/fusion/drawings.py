"""Clean pictures with exact outlines, like renderings, phantoms and things on a plain ground."""

import cv2
import numpy as np

from . import shapes
from .chance import HEIGHT, WIDTH, Array, Chance, blurred, in_bytes


def figure(own: Chance, size: float) -> Array:
    mask = np.zeros((HEIGHT, WIDTH), np.uint8)
    middle = (own.between(0.1, 0.9) * WIDTH, own.between(0.1, 0.9) * HEIGHT)
    box = (
        middle,
        (size, size * own.scale(0.5, 2) ** own.happens(0.6)),
        own.between(0, 180) * own.happens(0.6),
    )
    if own.happens(0.6):
        cv2.ellipse(mask, box, 1, -1)
    else:
        cv2.fillPoly(mask, [cv2.boxPoints(box)[: own.whole(3, 5)].astype(np.int32)], 1)
    return np.asarray(own.warped(mask, size / 3, size / 20 * own.happens(0.3)) > 0)


def drawing(series: int, own: Chance, may_have_twins: bool) -> tuple[Array, Array]:
    """A picture and its truth. Twins are labels that only position tells apart."""
    kind = Chance(series, 5)
    channels, contrast = 1 if kind.happens(0.45) else 3, kind.scale(0.12, 0.9)
    colours = 0.5 + contrast * (kind.numbers.random((6, channels)) - 0.5)
    colours[:, 0] = 0.5 + contrast * kind.numbers.permutation(np.linspace(-0.5, 0.5, 6))
    truth = np.ones((HEIGHT, WIDTH), np.uint8)
    for label in range(2, 3 + kind.index(np.array([5, 3, 2, 1]))):
        layout, style = Chance(series, 6, label), kind.between(0, 1)
        if style < 0.6:
            mask = figure(own, layout.scale(30, 220))
            if may_have_twins and label > 2 and kind.happens(0.5):
                colours[label] = colours[label - 1]
                mask &= blurred(truth == label - 1, 4) < 0.02
        elif style < 0.8:
            mask = shapes.blobs(layout, own, layout.scale(4, 30), layout.scale(0.02, 0.3)) > 0
        else:
            mask = (shapes.lines if style < 0.93 else shapes.phases)(layout, own) > 0
        truth[mask] = label
    picture = colours[truth].astype(np.float32)
    if kind.happens(0.4):
        picture = blurred(picture, kind.between(0.4, 1))
    picture += contrast * kind.scale(0.005, 0.1) * kind.happens(0.85) * own.normal(HEIGHT, WIDTH, channels)
    picture += (
        contrast * kind.scale(0.01, 0.1) * kind.happens(0.4) * own.field(kind.scale(15, 300))[..., None]
    )
    return in_bytes(picture), truth
