#!/usr/bin/env python3
"""Stores what PyTorch makes of a drawn picture with the present weights, for the engine's tests to match."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import cues
from features import features_of
from network import Network

ROOT = Path(__file__).parents[3]
HEIGHT, WIDTH, LABELS = 45, 71, 3


def exact_distance_to(mask: Tensor) -> Tensor:
    places = torch.cartesian_prod(torch.arange(HEIGHT), torch.arange(WIDTH)).double()
    planes = [torch.cdist(places, places[plane.flatten()]).amin(1) for plane in mask[0]]
    return torch.stack(planes).view(mask.shape).float()


def main() -> None:
    if cues.PRECISION != torch.float32:
        raise SystemExit("Run this on the CPU, for full precision: set CUDA_VISIBLE_DEVICES to nothing.")
    torch.manual_seed(1)
    x, y = torch.meshgrid(torch.arange(WIDTH), torch.arange(HEIGHT), indexing="xy")
    disc = (x - 22) ** 2 + (y - 24) ** 2 < 150
    srgb = torch.stack([0.3 + 0.2 * disc + x / 300, 0.5 + 0.1 * (x > 48) * (x + y).sin(), 0.6 - y / 200])
    srgb = (srgb + 0.03 * torch.randn(srgb.shape)).clamp(0, 1)
    # Few enough pixels for all to be samples.
    strokes = torch.zeros(HEIGHT, WIDTH)
    strokes[3:5, 2:40], strokes[20:27, 19:23], strokes[10:44, 60] = 1, 2, 3

    cues.distance_to = exact_distance_to
    network = Network()
    network.load(ROOT / "resources/models/context.bin")
    given = cues.Cues(
        features_of(srgb[None]), strokes[None], LABELS, torch.ones(HEIGHT, WIDTH), torch.ones(1, 3)
    )
    np.save(
        ROOT / "tests/cues/context/oracle.npy",
        torch.cat([srgb, strokes[None], network(given)[-1][0]]).detach().numpy(),
    )


if __name__ == "__main__":
    main()
