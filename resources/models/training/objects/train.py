"""Trains the network that separates objects, on generated scenes alone."""

import argparse
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from .network import Network
from .scenes import make_scene

BATCH = 32


def loss_of(network: Network, scenes: Tensor) -> Tensor:
    """Only the region counts, and most where objects meet."""
    planes = scenes / 255
    cover, likeness, truth = planes[:, :1], 6 * planes[:, 1:2] - 3, planes[:, 2:4]
    weight = F.max_pool2d(cover, 3, 1, 1) * (1 + 2 * F.max_pool2d(planes[:, 4:], 3, 1, 1)) + 0.02
    logits = network.logits(torch.cat([cover, likeness], 1))
    return (F.binary_cross_entropy_with_logits(logits, truth, reduction="none") * weight).sum() / weight.sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("--scenes", type=int, default=6000)
    parser.add_argument("--steps", type=int, default=22000)
    options = parser.parse_args()
    with Pool() as pool:
        made = np.stack(pool.map(make_scene, range(options.scenes), 16))

    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    device = "cuda" if torch.cuda.is_available() else "cpu"
    scenes, network = torch.from_numpy(made).to(device), Network()
    network.layers.to(device)
    optimiser = torch.optim.AdamW(network.layers.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, options.steps, pct_start=0.05)
    for step in range(options.steps):
        batch = scenes[torch.randint(len(scenes), (BATCH,), device=device)]
        batch = batch.flip([[], [2], [3], [2, 3]][step % 4])
        loss = loss_of(network, batch.transpose(2, 3) if step % 8 < 4 else batch)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 2000 == 0:
            print(f"step {step}: loss {loss.item():.4f}", flush=True)
    network.save(options.weights)


if __name__ == "__main__":
    main()
