"""Pictures of crowds, with such a region as a segmentation from a few strokes would give them."""

import cv2
import numpy as np
from fusion.chance import Array, Chance, blurred, in_bytes

from .crowds import RADIUS, Crowd, make_crowd, seams_in


def picture_of(chance: Chance, crowd: Crowd, clutter: float) -> Array:
    """The ground is about 0, and objects about 1."""
    count, inside = int(crowd.ids.max()) + 1, crowd.ids > 0

    def each(spread: float) -> Array:
        return np.asarray(spread * chance.normal(count)[crowd.ids])

    dome = chance.between(-0.4, 0.6) + each(chance.between(0, 0.25))
    own = np.exp(each(chance.scale(0.05, 0.5))) * (1 + dome * (np.minimum(1.5 * crowd.height, 1) - 0.7))
    grain = sum(chance.scale(0.01 + clutter / 8, 0.25) * chance.field(size) for size in (2.5, 5, 10))
    own *= 1 + grain * np.exp(each(0.4))
    spots = np.maximum(chance.field(chance.between(3, 7)) - 1.2, 0)
    own *= 1 + spots * (chance.between(-0.7, 0.9) if chance.happens(0.4) else 0)
    if chance.happens(0.25):
        own *= 1 + chance.between(0, 0.7) * (crowd.layers > 1)
    groove = blurred(seams_in(crowd.ids, 3), chance.between(0.5, 1.3))
    own *= 1 - groove * np.clip(chance.between(-0.2, 0.9) + 0.25 * chance.field(15), 0, 1)
    ground = clutter * sum(chance.between(0.2, 0.7) * chance.field(size) for size in (3, 6, 12, 30))
    if clutter > 0.15:
        ground = np.where(chance.field(chance.scale(10, 40)) > chance.between(0.4, 2), -0.9, ground)
        ground += clutter * chance.between(0, 1.2) * chance.field(6, 5)
        # Tissue that is almost as dark as the objects, without their shape.
        tissue = chance.field(chance.scale(12, 35), chance.scale(0.5, 2)) + 0.4 * chance.field(7)
        ground += chance.between(0, 0.7) * blurred(tissue > chance.between(0.4, 1.6), 1.5)
    ground += chance.between(0, 0.9) * blurred(own * inside, chance.scale(2, 12)) * chance.happens(0.6)
    picture = blurred(np.where(inside, own, np.minimum(ground, 0.45 + 0.35 * ground)), chance.scale(0.5, 2))
    return np.asarray(picture + chance.scale(0.005, 0.15) * chance.normal(*picture.shape))


def region_of(chance: Chance, crowd: Crowd, picture: Array, clutter: float) -> Array:
    truth = (crowd.ids > 0).astype(np.float32)
    if clutter < 0.15 and chance.happens(0.25):
        return np.asarray(truth > 0)
    by_looks = chance.between(0.55 if clutter > 0.15 else 0.2, 1)
    evidence = by_looks * np.clip(blurred(picture, 1), -0.2, 1) + (1 - by_looks) * truth
    evidence += (0.03 + clutter / 2) * chance.between(0.2, 1) * chance.field(chance.scale(8, 25))
    region = blurred(evidence, chance.scale(1, 3)) > chance.between(0.25, 0.55)
    return np.asarray(blurred(region, chance.scale(1, 2.5)) > chance.between(0.35, 0.5))


def halved(plane: Array) -> Array:
    return np.asarray(
        cv2.resize(plane.astype(np.float32), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    )


def likeness_of(picture: Array, cover: Array) -> Array:
    """As in engine/objects/separation/likeness.cpp, for one channel."""
    inside = cover > 0.5
    around = ~inside & (cv2.dilate(inside.astype(np.uint8), np.ones((RADIUS // 2,) * 2, np.uint8)) > 0)
    if not inside.any() or not around.any():
        return np.zeros_like(cover)
    contrast = picture[inside].mean() - picture[around].mean()
    scaled = (
        (picture - picture[around].mean()) * np.sign(contrast) / max(abs(contrast), picture[inside].std())
    )
    return np.asarray(scaled / (1 + np.abs(scaled) / 3))


def make_scene(seed: int) -> Array:
    """Bytes of cover, likeness (from -3 to 3), height, presence and seams."""
    cv2.setNumThreads(1)
    chance = Chance(seed)
    crowd = make_crowd(chance)
    clutter = chance.between(0.15, 0.5) if chance.happens(0.55) else chance.scale(0.005, 0.15)
    picture = picture_of(chance, crowd, clutter)
    cover = halved(region_of(chance, crowd, picture, clutter))
    if chance.happens(0.06):
        # The label was told by something that the mean colour does not show.
        picture = chance.field(chance.scale(2, 20)) + chance.between(0, 1) * picture
    likeness = likeness_of(halved(picture), cover)
    truths = [halved(truth) for truth in (crowd.height, crowd.ids > 0, seams_in(crowd.ids, 5))]
    return in_bytes(np.stack([cover, likeness / 6 + 0.5, *truths]))
