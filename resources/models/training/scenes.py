"""Training pictures with their truth: a dataset's photos, distorted, regrouped and pasted over."""

import math
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from torch import Tensor

from grids import chance, uniform

HEIGHT, WIDTH, LABELS = 384, 608, 4
MOST_IDS = 256


def first_half(dataset: Path) -> list[Path]:
    """The cases of every other photo, as `daub evaluate --half first` takes them."""
    photos: dict[bytes, int] = {}
    paths = sorted((dataset / "images").iterdir())
    return [path for path in paths if photos.setdefault(path.read_bytes(), len(photos)) % 2 == 0]


def pixel_grid() -> tuple[Tensor, Tensor]:
    return torch.meshgrid(torch.arange(WIDTH) - WIDTH / 2, torch.arange(HEIGHT) - HEIGHT / 2, indexing="xy")


def smooth_noise(count: int, rows: int, columns: int) -> Tensor:
    return F.interpolate(torch.randn(count, 1, rows, columns), (HEIGHT, WIDTH), mode="bicubic")[:, 0]


def drawn_shapes(count: int) -> Tensor:
    """Blobs with wires."""
    each = (count, 1, 1)
    relief = smooth_noise(count, 4, 6) + 0.35 * smooth_noise(count, 10, 16)
    wires = (smooth_noise(count, 3, 4).abs() < uniform(0.008, 0.04, *each)) & (
        relief > uniform(-0.5, 0.8, *each)
    )
    return (relief > uniform(0.8, 1.5, *each)) | wires


def small_shapes(count: int) -> Tensor:
    each = (count, 1, 1)
    x, y = pixel_grid()
    radius = uniform(math.log(5), math.log(60), *each).exp() * (1 + 0.2 * smooth_noise(count, 24, 38))
    return (
        torch.hypot((x - uniform(-260, 260, *each)) * uniform(0.5, 1.6, *each), y - uniform(-160, 160, *each))
        < radius
    )


def recoloured(srgb: Tensor) -> Tensor:
    each = (len(srgb), 1, 1, 1)
    order = torch.rand(len(srgb), 3, 1, 1).argsort(1).expand_as(srgb)
    srgb = torch.where(chance(0.4, *each), srgb.gather(1, order), srgb)
    grey = srgb.mean(1, keepdim=True)
    srgb = (grey + (srgb - grey) * uniform(0.4, 1.4, *each) * chance(0.94, *each)).clamp(0, 1)
    return (srgb ** uniform(-0.35, 0.35, *each).exp() * uniform(0.6, 1.15, *each)).clamp(0, 1)


def with_twin(srgb: Tensor, truth: Tensor, label: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Copies a label's region elsewhere if it is small, as the same label or as label 1. Also returns where."""
    each = (len(truth), 1, 1)
    rows = (torch.arange(HEIGHT)[:, None] + torch.randint(-HEIGHT // 3, HEIGHT // 3, each)) % HEIGHT
    columns = (torch.arange(WIDTH) + torch.randint(WIDTH // 5, 4 * WIDTH // 5, each)) % WIDTH
    source = (rows * WIDTH + columns).view(len(truth), 1, -1)
    original = truth == label
    wanted = wanted & (original.float().mean((1, 2), keepdim=True) < 0.15)
    twin = original.flatten(1).gather(1, source[:, 0]).view_as(truth) & ~original & wanted
    cover = F.avg_pool2d(twin[:, None].float(), 3, 1, 1).lerp(twin[:, None].float(), 0.7)
    srgb = srgb.lerp(srgb.flatten(2).gather(2, source.expand(-1, 3, -1)).view_as(srgb), cover)
    return srgb, torch.where(twin, torch.where(chance(0.65, *each), 1, label), truth), twin


def regrouping(truth: Tensor, most: Tensor) -> Tensor:
    """A table that keeps `most` labels at random, and merges the rest into the one with most of the frame."""

    def tally(ids: Tensor) -> Tensor:
        return torch.zeros(len(ids), MOST_IDS).scatter_add(1, ids, torch.ones(ids.shape))

    visible = tally(truth[:, ::4, ::4].flatten(1)) > 3
    frame = tally(torch.cat([truth[:, 0], truth[:, -1], truth[:, :, 0], truth[:, :, -1]], 1))
    priority = torch.rand(visible.shape) * visible + 2 * (frame == frame.amax(1, keepdim=True))
    rank = priority.argsort(1, descending=True).argsort(1)
    return torch.where((rank < most) & visible, rank + 1, 1) * (torch.arange(MOST_IDS) > 0)


class Scenes:
    def __init__(self, dataset: Path, scribbles: str) -> None:
        """The images must all have one size, of about a quarter megapixel. `scribbles` should be thin."""

        def read(folder: str) -> Tensor:
            return torch.tensor(
                np.stack([Image.open(dataset / folder / f"{path.stem}.png") for path in paths])
            )

        paths = first_half(dataset)
        self.photos = torch.tensor(np.stack([Image.open(path).convert("RGB") for path in paths])).permute(
            0, 3, 1, 2
        )
        # Lines of one pixel would break up when they are turned.
        lines = F.max_pool2d(read(scribbles).float(), 2, 1, 1)[:, 1:, 1:]
        self.maps = torch.stack([read("truth").float(), lines], 1)

    def views(self, count: int, least_step: float, most_step: float) -> tuple[Tensor, Tensor]:
        each = (count, 1, 1)
        step = uniform(math.log(least_step), math.log(most_step), *each).exp()
        angle = uniform(-0.2, 0.2, *each) + chance(0.15, *each) * uniform(-math.pi, math.pi, *each)
        x, y = pixel_grid()
        x = x * step * uniform(0.87, 1.15, *each) * torch.where(chance(0.5, *each), -1, 1)
        y = y * step * torch.where(chance(0.2, *each), -1, 1)
        height, width = self.photos.shape[2:]
        grid = torch.stack(
            [
                (x * angle.cos() - y * angle.sin()) * (2 / width),
                (x * angle.sin() + y * angle.cos()) * (2 / height),
            ],
            3,
        )
        grid = grid + ((1 - step).clamp(min=0) + 0.06)[..., None] * uniform(-1, 1, *each, 2)
        cases = torch.randint(len(self.photos), (count,))
        srgb = F.grid_sample(self.photos[cases] / 255, grid, "bicubic", "reflection", False).clamp(0, 1)
        return recoloured(srgb), F.grid_sample(self.maps[cases], grid, "nearest", "reflection", False).long()

    def make(self, two_labels: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Pictures, their truth, what is left of the dataset's strokes, and the truth if looks decided."""
        count = len(two_labels)
        each, each_picture = (count, 1, 1), (count, 1, 1, 1)
        srgb, maps = self.views(count, 0.6, 1.25)
        flat = chance(0.08, *each_picture)
        pasting = torch.rand(count, 1) < torch.where(flat.view(-1, 1), 0.8, 0.35)
        table = regrouping(maps[:, 0], torch.where(two_labels[:, None], 2, LABELS) - pasting.long())
        # A cut-out's background has parts that no stroke touches.
        dropped = two_labels[:, None] & (table == 1) & chance(0.4, *table.shape)
        truth, lines = (
            ids.gather(1, plane.flatten(1)).view_as(plane)
            for ids, plane in zip((table, table * ~dropped), maps.unbind(1))
        )

        patch, patch_maps = self.views(count, 0.7, 2.2)
        shape = patch_maps[:, 0] == patch_maps[:, 0, HEIGHT // 2, WIDTH // 2].view(each)
        shape = torch.where(shape.float().mean((1, 2), keepdim=True) > 0.35, drawn_shapes(count), shape)
        small = chance(0.45, *each) & pasting[..., None]
        shape = torch.where(small, small_shapes(count), shape) & pasting[..., None]
        patch = patch.lerp(srgb, small[:, None] * uniform(-0.5, 0.85, *each_picture).relu())

        paints = torch.rand(count, 3, LABELS + 1).gather(2, truth.reshape(count, 1, -1).expand(-1, 3, -1))
        srgb = torch.where(flat, paints.view_as(srgb), srgb)
        patch = torch.where(flat | chance(0.2, *each_picture), torch.rand(count, 3, 1, 1), patch)
        cover = shape[:, None].float()
        cover = F.avg_pool2d(cover, 3, 1, 1, count_include_pad=False).lerp(
            cover, uniform(0, 1, *each_picture)
        )
        noise = torch.randn(srgb.shape) * 0.05 * torch.rand(each_picture) ** 7
        copied = torch.where(pasting[..., None], LABELS, 2)
        twinned = torch.rand(each) < torch.where(small, 0.65, 0.15)
        srgb, truth, twin = with_twin(
            srgb.lerp(patch, cover), torch.where(shape, LABELS, truth), copied, twinned
        )
        return (
            (srgb + noise).clamp(0, 1),
            truth.to(torch.uint8),
            lines * ~(shape | twin),
            torch.where(twin, copied, truth),
        )
