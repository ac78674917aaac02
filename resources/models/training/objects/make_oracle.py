"""Stores what the network makes of the inputs in tests/objects/separation_test.cpp."""

from pathlib import Path

import numpy as np
import torch

from .network import Network

ROOT = Path(__file__).parents[4]

if __name__ == "__main__":
    network = Network()
    network.load(ROOT / "resources/models/objects.bin")
    y, x = np.indices((24, 504))
    planes = [0.55 + 0.45 * np.sin(0.41 * x) * np.cos(0.37 * y), 0.5 + 0.5 * np.sin(0.43 * x + 0.2 * y)]
    logits = network.logits(torch.from_numpy(np.stack(planes)).float()[None])
    np.save(ROOT / "tests/objects/relief.npy", logits[0, 0].sigmoid().detach().numpy())
