"""The twin of engine/cues/fusion/fusion_network.cpp. Each label of each picture is an item of the batch."""

from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from .engine import CIRCUMSTANCES, OPINIONS

HALF_WIDTH, WIDTH, FINE_WIDTH, WEIGHED = 16, 32, 8, 8
SHAPES = [
    (OPINIONS, HALF_WIDTH),
    (HALF_WIDTH, HALF_WIDTH),
    (HALF_WIDTH + CIRCUMSTANCES, WIDTH),
    *[(WIDTH, WIDTH)] * 4,
    (4 * WIDTH, WIDTH),
    *[(WIDTH, WIDTH)] * 3,
    (2 * WIDTH, WIDTH),
    (WIDTH, HALF_WIDTH),
    (HALF_WIDTH, HALF_WIDTH),
    (HALF_WIDTH, FINE_WIDTH + WEIGHED),
    (OPINIONS + FINE_WIDTH, FINE_WIDTH),
    *[(FINE_WIDTH, FINE_WIDTH)] * 2,
]


def halved(planes: Tensor) -> Tensor:
    return F.avg_pool2d(planes, 2, ceil_mode=True)


def doubled(planes: Tensor, like: Tensor) -> Tensor:
    return F.interpolate(planes, scale_factor=2, mode="bilinear")[..., : like.shape[2], : like.shape[3]]


def with_greatest(planes: Tensor, fellows: Tensor) -> Tensor:
    """Appends each channel's greatest value among an item's `fellows`: the labels of its picture."""
    greatest = planes
    for others in fellows.T:
        greatest = torch.maximum(
            greatest, planes.permute(0, 2, 3, 1).index_select(0, others).permute(0, 3, 1, 2)
        )
    return torch.cat([planes, greatest], 1)


class Network:
    def __init__(self) -> None:
        self.layers = nn.ModuleList(nn.Conv2d(inputs, outputs, 3) for inputs, outputs in SHAPES)
        for index, layer in enumerate(self.layers):
            gain = 0.1 if index in (len(SHAPES) - 4, len(SHAPES) - 1) else 1
            nn.init.normal_(layer.weight, std=gain * (1.6 / (9 * layer.in_channels)) ** 0.5)
            nn.init.zeros_(layer.bias)

    def log_odds(self, opinions: Tensor, circumstances: Tensor, fellows: Tensor) -> Tensor:
        layers = iter(self.layers)

        def plain(planes: Tensor) -> Tensor:
            layer = next(layers)
            return F.conv2d(
                planes.contiguous(memory_format=torch.channels_last),
                layer.weight.to(planes.dtype),
                layer.bias.to(planes.dtype),
                padding=1,
            )

        def step(planes: Tensor) -> Tensor:
            return plain(planes).relu_()

        half = step(step(halved(opinions)))
        quarter = step(step(torch.cat([halved(half), circumstances], 1)))
        eighth = step(halved(quarter))
        sixteenth = step(halved(eighth))
        top = step(halved(sixteenth))
        top = step(
            step(
                with_greatest(
                    torch.cat([top, sixteenth.mean((2, 3), keepdim=True).expand_as(top)], 1), fellows
                )
            )
        )
        sixteenth = step(sixteenth + doubled(top, sixteenth))
        eighth = step(eighth + doubled(sixteenth, eighth))
        quarter = step(step(with_greatest(quarter + doubled(eighth, quarter), fellows)))
        surveyed = doubled(plain(step(half + doubled(quarter, half))), opinions)
        score, state, gains = surveyed.split([1, FINE_WIDTH - 1, WEIGHED], 1)
        score = score + (gains * opinions[:, :WEIGHED]).sum(1, keepdim=True)
        return 4 * (score.float() + plain(step(step(torch.cat([opinions, score, state], 1))))[:, :1])[:, 0]

    def save(self, path: Path) -> None:
        nn.utils.parameters_to_vector(self.layers.parameters()).detach().cpu().numpy().astype("<f4").tofile(
            path
        )

    def load(self, path: Path) -> None:
        parameters = list(self.layers.parameters())
        values = torch.from_numpy(np.fromfile(path, "<f4")).split([each.numel() for each in parameters])
        for parameter, value in zip(parameters, values, strict=True):
            parameter.data.copy_(value.view_as(parameter))
