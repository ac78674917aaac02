"""A simulated user, who paints first strokes and corrections on a whole batch at once."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from grids import chance, ids_of, masks_of, shrink, uniform
from kernels import distance_to
from scenes import LABELS

MOST_STROKES = 5


def depth_in(masks: Tensor) -> Tensor:
    return distance_to(F.pad(~masks, (1, 1, 1, 1), value=True), 40)[..., 1:-1, 1:-1]


def centre_lines(middles: Tensor, lengths: Tensor, wanted: Tensor, allowed: Tensor, wiggle: float) -> Tensor:
    """Curves through flat pixel indices [image, label, stroke], which end where they leave `allowed`."""
    height, width = allowed.shape[2:]
    each = (*middles.shape, 1, 1)
    along = torch.linspace(0, 0.5, 192) * (2.0 * torch.arange(2) - 1)[:, None] * lengths.view(each)
    wave = uniform(0, 1.3, *each) * (along * uniform(0.02, 0.15, *each) + uniform(0, math.tau, *each)).sin()
    heading = uniform(0, math.pi, *each) + wiggle * (wave + along * uniform(-0.008, 0.008, *each))
    x = (middles.view(each) % width + (heading.cos() * along[..., 1:2]).cumsum(-1)).round().long()
    y = (middles.view(each) // width + (heading.sin() * along[..., 1:2]).cumsum(-1)).round().long()
    index = (y.clamp(0, height - 1) * width + x.clamp(0, width - 1)).flatten(2)
    inside = allowed.flatten(2).gather(2, index).view_as(x) & (x >= 0) & (x < width) & (y >= 0) & (y < height)
    drawn = ((~inside).cumsum(-1) == 0) & wanted.view(each)
    return (
        torch.zeros(allowed.shape).flatten(2).scatter_add(2, index, drawn.flatten(2).float()).view_as(allowed)
        > 0
    )


def first_strokes(truth: Tensor, recorded: Tensor, few: Tensor) -> Tensor:
    """The `recorded` lines or new ones, under a random brush. `few` new ones are three for label 1, else one."""
    count, _, width = truth.shape
    each, each_stroke = (count, 1, 1, 1), (count, LABELS, MOST_STROKES)
    regions = masks_of(truth, LABELS)
    lines = masks_of(recorded, LABELS) & regions & chance(0.6, *each)

    depth = depth_in(regions)
    deepest = depth.amax((2, 3), keepdim=True)
    number = torch.arange(MOST_STROKES)
    appeal = (depth / deepest.clamp(1, 25)).clamp(max=1)[..., ::2, ::2].flatten(2)
    appeal = appeal[:, :, None] ** torch.where(number == 0, 6, 2)[:, None]
    chosen = (appeal / torch.empty(appeal.shape).exponential_()).argmax(3)
    middles = chosen // (width // 2) * 2 * width + chosen % (width // 2) * 2

    side = regions.float().mean((2, 3))[..., None].sqrt()
    wanted = torch.where(
        few.view(-1, 1, 1),
        number < torch.where(torch.arange(LABELS) == 0, 3, 1)[:, None],
        (torch.rand(each_stroke) < 0.1 + 0.55 * side) | (number == 0),
    )
    lengths = uniform(0.25, 1, *each_stroke) * (120 + 500 * side).clamp(max=380)
    allowed = depth > torch.minimum(0.3 * deepest, uniform(2, 12, *each))
    lines = lines | centre_lines(middles, lengths, wanted & ~lines.any((2, 3))[..., None], allowed, 1)
    radius = torch.where(chance(0.6, *each), 6.4, uniform(1, 8, *each)) * chance(0.6, *each)
    return ids_of((distance_to(lines, 8) <= radius) & (regions | chance(0.7, *each)))


def corrected(strokes: Tensor, truth: Tensor, result: Tensor) -> tuple[Tensor, Tensor]:
    """Adds a short stroke in a large error. Also returns the result with the errors near it taken as mended."""
    count = len(truth)
    each = (count, 1, 1, 1)
    regions = masks_of(truth, LABELS)
    wrong = regions & (result != truth)[:, None]
    bulk = F.interpolate(F.avg_pool2d(shrink(wrong.float(), 8), 3, 1, 1), truth.shape[1:])
    urgency, middles = (
        (depth_in(wrong).sqrt() * bulk * uniform(0.6, 1, count, LABELS, 1, 1)).flatten(2).max(2, True)
    )
    wanted = (urgency == urgency.amax(1, keepdim=True)) & (urgency > 0)
    line = centre_lines(middles, uniform(4, 50, count, LABELS, 1), wanted, regions, 0).any(1, keepdim=True)
    brushed = distance_to(line, 5) <= uniform(0, 5, *each)
    painted = (brushed & wanted[..., None] & torch.where(chance(0.6, *each), wrong, regions)).any(
        1, keepdim=True
    )
    near = F.interpolate(F.max_pool2d(F.max_pool2d(painted.float(), 8), 7, 1, 3), truth.shape[1:]) > 0
    return torch.where(painted[:, 0], truth, strokes), torch.where(near[:, 0], truth, result)
