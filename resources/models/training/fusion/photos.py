"""A dataset's photos, turned, scaled and recoloured, with their labels merged at random."""

from pathlib import Path

import cv2
import numpy as np

from .chance import HEIGHT, WIDTH, Array, Chance, blurred, in_bytes

MOST_LABELS = 7


class Photos:
    def __init__(self, dataset: Path, scribbles: str) -> None:
        """Takes the cases of every other photo, as `daub evaluate --half first` does."""
        numbers: dict[bytes, int] = {}
        paths = [
            path
            for path in sorted((dataset / "images").iterdir())
            if numbers.setdefault(path.read_bytes(), len(numbers)) % 2 == 0
        ]
        self.pictures = [cv2.imread(str(path))[..., ::-1].copy() for path in paths]
        self.truths, self.lines = (
            [cv2.imread(str(dataset / folder / f"{path.stem}.png"), cv2.IMREAD_GRAYSCALE) for path in paths]
            for folder in ("truth", scribbles)
        )

    def view(self, series: int, own: Chance) -> tuple[Array, Array, Array]:
        """A picture, its truth and the recorded strokes. Those of one `series` show the same photo."""
        kind = Chance(series)
        case = kind.whole(0, len(self.pictures) - 1)
        height, width = self.truths[case].shape
        zoom = kind.scale(0.75, 1.3) * own.scale(0.92, 1.08)
        angle = own.between(-12, 12) + kind.happens(0.15) * kind.between(-180, 180)
        middle = [
            side / 2 + own.between(-1, 1) * (max(side - shown / zoom, 0) / 2 + 15)
            for side, shown in ((width, WIDTH), (height, HEIGHT))
        ]
        turn = cv2.getRotationMatrix2D(tuple(middle), angle, zoom)
        turn[:, 2] += np.array([WIDTH / 2, HEIGHT / 2]) - middle
        if own.happens(0.5):
            turn[0] = np.array([0, 0, WIDTH - 1]) - turn[0]

        def placed(planes: Array, method: int) -> Array:
            return np.asarray(
                cv2.warpAffine(planes, turn, (WIDTH, HEIGHT), flags=method, borderMode=cv2.BORDER_REFLECT)
            )

        ids = regrouping(self.truths[case], kind)
        # Lines of one pixel would break up when they are turned.
        lines = placed(cv2.dilate(self.lines[case], np.ones((2, 2), np.uint8)), cv2.INTER_NEAREST)
        return (
            placed(self.pictures[case], cv2.INTER_CUBIC),
            ids[placed(self.truths[case], cv2.INTER_NEAREST)],
            ids[lines],
        )

    def scene(self, series: int, own: Chance) -> tuple[Array, Array, Array]:
        """A recoloured view. Some have their things moved onto a collage of other photos."""
        kind = Chance(series, 4)
        picture, truth, lines = self.view(series, own)
        if kind.happens(0.33) and (truth > 1).mean() < 0.5:
            ground, _, ground_lines = self.view(kind.whole(0, 1 << 30), own)
            for _ in range(kind.whole(0, 2)):
                shift = (kind.whole(-90, 90), kind.whole(-200, 200))
                other, things, marks = (
                    shifted(each, shift) for each in self.view(kind.whole(0, 1 << 30), own)
                )
                ground, ground_lines = (
                    pasted(other, things > 1, ground),
                    np.where(things > 1, marks, ground_lines),
                )
            picture = pasted(picture, truth > 1, ground)
            truth, lines = np.maximum(truth, 1), np.where(truth > 1, lines, ground_lines > 0).astype(np.uint8)
        return recoloured(picture, kind, own), truth, lines


def shifted(planes: Array, shift: tuple[int, int]) -> Array:
    placing = np.array([[1.0, 0, shift[1]], [0, 1, shift[0]]])
    return np.asarray(cv2.warpAffine(planes, placing, (WIDTH, HEIGHT), flags=cv2.INTER_NEAREST))


def pasted(picture: Array, mask: Array, ground: Array) -> Array:
    cover = blurred(mask, 0.7)[..., None]
    return np.asarray(cover * picture + (1 - cover) * ground)


def regrouping(truth: Array, kind: Chance) -> Array:
    """A table that keeps some labels, and merges the rest into the one with most of the frame."""
    frame = np.bincount(np.concatenate([truth[0], truth[-1], truth[:, 0], truth[:, -1]]), minlength=256)
    others = [label for label in np.unique(truth) if label not in (0, frame[1:].argmax() + 1)]
    kept = kind.numbers.permutation(others)[: MOST_LABELS - 1]
    if len(kept) and kind.happens(0.5):
        # What people cut out seldom lies along the frame.
        kept = kept[[kind.index(1 / (50 + frame[kept]))]]
    table = np.ones(256, np.uint8)
    table[0] = 0
    table[kept.astype(int)] = np.arange(len(kept)) + 2
    return table


def recoloured(srgb: Array, kind: Chance, own: Chance) -> Array:
    picture = srgb.astype(np.float32) / 255
    if kind.happens(0.25):
        picture = picture[..., kind.numbers.permutation(3)]
    grey = picture.mean(2, keepdims=True)
    picture = grey if kind.happens(0.1) else grey + (picture - grey) * kind.between(0.25, 1.3)
    if kind.happens(0.2):
        picture = blurred(picture, kind.between(0.5, 1.5))
    picture = np.clip(picture, 0, 1) ** kind.scale(0.7, 1.4) * own.between(0.7, 1.1)
    picture = picture + own.normal(*picture.shape) * 0.05 * kind.between(0, 1) ** 5
    return in_bytes(picture)
