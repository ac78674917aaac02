"""Stores what the network makes of the inputs in tests/cues/fusion/network_test.cpp."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .engine import CIRCUMSTANCES, OPINIONS
from .network import Network

ROOT = Path(__file__).parents[4]
LABELS, HEIGHT, WIDTH = 3, 43, 75


def waves(cues: int, height: int, width: int) -> Tensor:
    label, cue, y, x = np.indices((LABELS, cues, height, width))
    return torch.from_numpy(
        0.6 * np.sin(0.03 * (cue + 2) * x + 0.11 * (label + 1) * y + cue + 2 * label)
    ).float()


if __name__ == "__main__":
    network = Network()
    network.load(ROOT / "resources/models/fusion.bin")
    log_odds = network.log_odds(
        waves(OPINIONS, HEIGHT, WIDTH),
        waves(CIRCUMSTANCES, -(-HEIGHT // 4), -(-WIDTH // 4)),
        torch.arange(LABELS).expand(LABELS, LABELS),
    )
    np.save(ROOT / "tests/cues/fusion/oracle.npy", log_odds.detach().numpy())
