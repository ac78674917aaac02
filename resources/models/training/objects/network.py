"""The twin of engine/objects/separation/relief_network.cpp."""

from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

SHAPES = [(8, 16), (16, 16), (16, 32), (32, 32), (32, 32), (32, 32), (32, 16), (16, 16), (16, 8)]


def doubled(planes: Tensor) -> Tensor:
    return F.interpolate(planes, scale_factor=2, mode="bilinear")


class Network:
    def __init__(self) -> None:
        self.layers = nn.ModuleList(nn.Conv2d(inputs, outputs, 3, padding=1) for inputs, outputs in SHAPES)
        for layer in self.layers:
            nn.init.normal_(layer.weight, std=(1.6 / (9 * layer.in_channels)) ** 0.5)
            nn.init.zeros_(layer.bias)

    def logits(self, planes: Tensor) -> Tensor:
        """From cover and likeness to height and presence. The sides are multiples of 8."""
        layers = iter(self.layers)

        def step(planes: Tensor) -> Tensor:
            return torch.relu(next(layers)(planes))

        half = step(step(F.pixel_unshuffle(planes, 2)))
        quarter = step(F.avg_pool2d(half, 2))
        eighth = step(step(F.avg_pool2d(quarter, 2)))
        quarter = step(step(quarter + doubled(eighth)))
        half = step(half + doubled(quarter))
        return F.pixel_shuffle(next(layers)(half), 2)

    def save(self, path: Path) -> None:
        values = nn.utils.parameters_to_vector(each.contiguous() for each in self.layers.parameters())
        values.detach().cpu().numpy().astype("<f4").tofile(path)

    def load(self, path: Path) -> None:
        nn.utils.vector_to_parameters(torch.from_numpy(np.fromfile(path, "<f4")), self.layers.parameters())
