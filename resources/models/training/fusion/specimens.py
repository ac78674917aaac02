"""Generated micrographs and field photos: layers of things, as an instrument would show them."""

from collections.abc import Sequence

import cv2
import numpy as np

from . import shapes
from .chance import HEIGHT, WIDTH, Array, Chance, blurred, depth_in, in_bytes


def texture(kind: Chance, own: Chance, photos: Sequence[Array], channels: int) -> Array:
    """Of about unit deviation, mostly in lightness."""
    style, grain, tint = (
        kind.between(0, 1),
        kind.scale(1.2, 14),
        kind.normal(channels) * kind.scale(0.05, 0.6),
    )
    stretch, coarse, photo = kind.scale(0.5, 2), kind.scale(0.1, 1), photos[kind.whole(0, len(photos) - 1)]
    if style < 0.25:
        turn = cv2.getRotationMatrix2D(
            (own.between(0, 600), own.between(0, 380)), own.between(0, 360), grain**0.4 / 2
        )
        picture = cv2.warpAffine(photo[..., 1], turn, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT).astype(
            np.float32
        )
        plane = picture - blurred(picture, 3 + grain)
    elif style < 0.45:
        plane = np.maximum(own.field(grain + 1) - 0.8, 0) * np.sign(stretch - 1) + 0.15 * own.field(1.5)
    elif style < 0.55:
        plane = np.exp(-8 * own.field(3 * grain + 3, stretch) ** 2) * np.sign(stretch - 1) + 0.2 * own.field(
            1.5
        )
    else:
        plane = (
            own.field(grain, stretch) + coarse * own.field(grain * 3.3) + 0.4 * own.field(max(grain / 3, 1))
        )
    plane = (plane - plane.mean()) / (plane.std() + 1e-6) * np.exp(kind.between(0, 0.5) * own.field(70))
    return np.asarray(plane[..., None] * (1 + tint))


def things_of(kind: Chance, own: Chance, is_first: bool) -> tuple[Array, bool]:
    """Also whether they are thin."""
    weights = [5, 1.5, 2, 1.2, 2.6, 1.6, 2.2] if is_first else [7, 1.2, 0.3, 0.2, 1.2, 1, 0.7]
    choice = kind.index(np.array(weights))
    if choice == 0:
        radius = kind.scale(4.5, 32) if is_first else kind.scale(2, 36)
        return shapes.blobs(
            kind, own, radius, kind.scale(0.05, 0.6) if is_first else kind.scale(0.01, 0.25)
        ), False
    make = [shapes.phases, shapes.membranes, shapes.precipitates, shapes.lines, shapes.plants, shapes.body][
        choice - 1
    ]
    return make(kind, own), make in (shapes.membranes, shapes.lines)


class Specimen:
    """`series` seeds what pictures of one folder share, and `own` the rest."""

    def __init__(self, series: int, own: Chance, photos: Sequence[Array]) -> None:
        self.own, self.photos = own, photos
        kind = Chance(series)
        self.channels = [1, 3, 2, 5][kind.index(np.array([0.46, 0.48, 0.03, 0.03]))]
        self.contrast = kind.scale(0.08, 0.45)
        self.chroma = kind.scale(0.1, 0.9)
        self.clutter = kind.scale(0.06, 0.6)
        self.ground = 0.5 + 0.1 * self.chroma * kind.normal(self.channels)
        self.picture = (
            self.ground + self.grain(kind) + self.contrast * kind.scale(0.02, 0.25) * own.field(60)[..., None]
        )
        self.truth = np.ones((HEIGHT, WIDTH), np.uint8)
        self.looks: list[tuple[Array, int]] = []
        self.labels = 1
        for layer in range(1 + kind.index(np.array([2, 3, 3, 2, 1]))):
            self.add_layer(Chance(series, 1, layer), Chance(series, 2, layer), layer == 0)
        self.picture = self.photographed(Chance(series, 3))
        # People's outlines are a little off.
        self.truth = own.warped(self.truth, 7, kind.between(0, 0.7))

    def grain(self, kind: Chance) -> Array:
        amount = self.contrast * self.clutter * kind.scale(0.4, 1.6)
        return amount * texture(kind, self.own, self.photos, self.channels)

    def marble(self, kind: Chance, colour: Array) -> None:
        """Tissue and soil are no even ground: patches of them come close to the things' colour."""
        if kind.happens(0.42):
            grain, steepness, stretch = kind.scale(6, 45), kind.scale(0.6, 4), kind.scale(0.5, 2)
            relief = (
                self.own.field(grain, stretch) + 0.5 * self.own.field(grain / 2.5) + kind.between(-0.8, 0.8)
            )
            patches = np.tanh(steepness * self.own.warped(relief, 2 * grain, grain / 2))[..., None]
            towards = (colour - self.ground) * kind.between(
                0.3, 0.75
            ) + 0.15 * self.contrast * self.chroma * kind.normal(self.channels)
            self.picture = self.picture + towards * np.where(
                patches > 0, patches, kind.between(0, 1.2) * patches
            )

    def new_look(self, kind: Chance) -> tuple[Array, int]:
        """A colour and a seed of texture, which may be nearly those of an earlier layer."""
        offset = (1 if kind.happens(0.5) else -1) * kind.between(0.4, 1.3) + self.chroma * kind.normal(
            self.channels
        )
        seed, twin = kind.whole(0, 1 << 30), kind.between(0, 1)
        if self.looks and twin < 0.45:
            colour, earlier = self.looks[kind.whole(0, len(self.looks) - 1)]
            return self.ground + (colour - self.ground) * kind.between(
                0.5, 1.1
            ) + 0.15 * self.contrast * twin * offset, (earlier if kind.happens(0.5) else seed)
        return self.ground + self.contrast * offset * (0.15 if twin > 0.93 else 1), seed

    def add_layer(self, layout: Chance, kind: Chance, is_first: bool) -> None:
        things, is_thin = things_of(layout, self.own, is_first)
        colour, seed = self.new_look(kind)
        self.looks.append((colour, seed))
        host, is_confined = kind.whole(1, self.labels), kind.happens(0.8)
        mask = things > 0
        if not is_first and is_confined:
            mask &= depth_in(self.truth == host) > kind.between(0, 4)
        depth = depth_in(mask)[..., None]
        thing_count = int(things.max()) + 1
        fading = np.exp(kind.between(0, 0.45) * self.own.normal(thing_count))[things.astype(int)]
        fading = fading * np.exp(
            kind.between(0.05, 0.55 if is_thin else 0.25) * self.own.field(kind.scale(6, 60))
        )
        hues = (
            self.own.normal(thing_count, self.channels)[things.astype(int)]
            * self.chroma
            * kind.scale(0.02, 0.2)
        )
        doming = 1 - kind.between(0, 0.6) * kind.happens(0.5) * np.exp(-depth / kind.scale(2, 12))
        if is_first:
            self.marble(Chance(seed, 1), colour)
        paint = self.ground + (colour - self.ground) * fading[..., None] * doming + self.contrast * hues
        paint = paint + self.grain(Chance(seed))
        cover = blurred(mask, kind.scale(0.4, 1.6))[..., None]
        if kind.happens(0.25 + 0.45 * is_thin):
            paint = paint + kind.between(0.3, 1) * (self.picture - blurred(self.picture, 6))
        self.picture = self.picture + cover * (paint - self.picture)
        if kind.happens(0.4):
            # A bright or dark rim, inside or outside, or a shadow to one side.
            wide = blurred(mask, kind.scale(1.2, 6))
            rim = [wide * (1 - cover[..., 0]), (1 - wide) * cover[..., 0], np.roll(wide, 3, 0) - wide][
                kind.whole(0, 2)
            ]
            self.picture = self.picture + self.contrast * kind.between(-1.6, 1.6) * rim[..., None]

        role, widens = kind.between(0, 1), kind.happens(0.35)
        if is_thin and widens:
            mask = blurred(mask, 1) > 0.22
        if is_first or (role < 0.36 and self.labels < 5):
            self.labels += 1
            self.truth[mask] = self.labels
        elif role < 0.44:
            self.truth[mask] = self.labels
        elif not is_confined:
            self.truth[mask] = host

    def photographed(self, kind: Chance) -> Array:
        own = self.own
        picture = blurred(self.picture, kind.scale(0.3, 1.1) * own.scale(0.85, 1.2))
        picture = picture + self.contrast * kind.scale(0.01, 0.3) * own.field(300)[..., None]
        noise = own.normal(HEIGHT, WIDTH, self.channels if kind.happens(0.4) else 1)
        picture = picture + self.contrast * kind.scale(0.02, 0.45) * own.scale(0.8, 1.25) * blurred(
            noise, kind.scale(0.3, 0.8)
        )
        if own.happens(0.15):
            picture = (picture + kind.between(0, 2)) * (1 + own.scale(0.02, 0.12) * own.field(500)[..., None])
        low, high = np.quantile(picture[::4, ::4], [0.002, 0.998])
        picture = np.clip((picture - low) / (high - low), 0, 1) ** (
            kind.scale(0.6, 1.8) * own.scale(0.85, 1.18)
        )
        span = kind.between(0.3, 1)
        picture = (picture * span + (1 - span) * kind.between(0, 1)) * own.scale(0.8, 1.15)
        picture = picture * np.exp(0.03 * own.normal(self.channels))
        return in_bytes(picture)
