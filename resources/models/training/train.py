#!/usr/bin/env python3
"""Trains the weights of the context stage on the first half of a dataset. Needs PyTorch, nvcc and a GPU."""

import argparse
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

from cues import Cues
from features import features_of
from grids import chance, masks_of, shrink, uniform
from kernels import ON_GPU
from network import Network
from optimiser import Optimiser
from painter import corrected, first_strokes
from scenes import HEIGHT, LABELS, WIDTH, Scenes

BATCH, FRESH, POOL = (6, 3, 48) if ON_GPU else (2, 1, 2)
# Of the loss at the start, after each round and at full size.
STAGE_WEIGHTS = [0.03, 0.1, 0.15, 0.4, 1]
SPOILING_WEIGHT = 3


def label_loss(scores: Tensor, truth: Tensor, present: Tensor) -> Tensor:
    """One minus a soft mean Dice, plus a cross-entropy that favours small labels."""
    log_shares = scores.log_softmax(1)
    shares = log_shares.exp() * (truth * present).sum(1, keepdim=True)
    areas = (truth * present).sum((2, 3))
    dice = 2 * (shares * truth).sum((2, 3)) / (shares.sum((2, 3)) + areas + 1)
    counted = present[..., 0, 0]
    weights = counted * (areas + 0.005 * areas.sum(1, keepdim=True) + 1) ** -0.5
    entropy = -((log_shares.clamp(min=-30) * truth).sum((2, 3)) * weights).sum(1) / (
        (areas * weights).sum(1) + 1e-3
    )
    return (((1 - dice) * counted).sum(1) / counted.sum(1).clamp(min=1) + entropy / 2).mean()


class Trainer:
    """Keeps a pool of pictures, each of which gathers corrections until a new one takes its place."""

    def __init__(self, scenes: Scenes, network: Network) -> None:
        self.scenes = scenes
        self.network = network
        self.optimiser = Optimiser(list(network.parameters()))
        self.lots = torch.rand(HEIGHT, WIDTH) + 0.01
        self.pool = [torch.cat(parts) for parts in zip(*(self.new_pictures() for _ in range(POOL // FRESH)))]
        self.recent_loss = torch.zeros(())

    def new_pictures(self) -> list[Tensor]:
        """Features, truth, strokes, the sliders' settings, and the true label's share in the last result."""
        few = chance(0.4, FRESH)
        srgb, truth, recorded, by_looks = self.scenes.make(few)
        # A twin with another label gets a short stroke, as nothing else could tell it apart.
        strokes, _ = corrected(first_strokes(truth, recorded, few), truth, by_looks)
        sharpness = uniform(-0.3, 0.3, FRESH, 3).exp()
        sharpness[:, :2] *= chance(0.985, FRESH, 2)
        return [features_of(srgb), truth, strokes, sharpness, torch.zeros(truth.shape)]

    def step(self) -> None:
        slots = torch.rand(POOL).argsort()[:BATCH]
        for kept, new in zip(self.pool, self.new_pictures()):
            kept[slots[:FRESH]] = new
        features, truth, strokes, sharpness, was_right = (kept[slots] for kept in self.pool)
        cues = Cues(features, strokes, LABELS, self.lots, sharpness)
        regions = masks_of(truth, LABELS).float()
        coarse_regions = shrink(regions, 4)

        stages = self.network(cues)
        losses = [
            label_loss(scores, regions if scores is stages[-1] else coarse_regions, cues.present)
            for scores in stages
        ]
        is_right = (stages[-1].softmax(1) * regions).sum(1)
        # As a share of each label, which is how Dice feels it.
        spoiled = (
            ((was_right - is_right).relu()[:, None] * regions).sum((2, 3)) / (regions.sum((2, 3)) + 500)
        ).mean()
        (
            sum(weight * loss for weight, loss in zip(STAGE_WEIGHTS, losses)) + SPOILING_WEIGHT * spoiled
        ).backward()
        self.optimiser.step()

        result = (stages[-1].argmax(1) + 1).to(torch.uint8)
        strokes, result = corrected(strokes, truth, result)
        for _ in range(2):
            more, result = corrected(strokes, truth, result)
            strokes = torch.where(chance(0.6, BATCH, 1, 1), more, strokes)
        self.pool[2][slots] = strokes
        self.pool[4][slots] = is_right.detach()
        self.recent_loss.lerp_(losses[-1].detach().nan_to_num(1), 0.002)

    def repeatable_step(self) -> Callable[[], None]:
        """A step has thousands of small kernels, so on a GPU it is recorded once as a graph."""

        def afresh() -> None:
            self.network.zero_grad()
            self.step()

        if not ON_GPU:
            return afresh
        torch.cuda.synchronize()
        graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
        with torch.cuda.stream(stream):
            afresh()
        with torch.cuda.graph(graph, stream=stream):
            afresh()
        return graph.replay


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="with images/, truth/ and a folder of thin scribbles")
    parser.add_argument("output", type=Path)
    parser.add_argument("--scribbles", default="scribbles-thin")
    parser.add_argument("--steps", type=int, default=12000)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start-from", type=Path, help="weights to go on from")
    arguments = parser.parse_args()

    torch.set_default_device("cuda" if ON_GPU else "cpu")
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(arguments.seed)
    network = Network()
    if arguments.start_from:
        network.load(arguments.start_from)
    trainer = Trainer(Scenes(arguments.dataset, arguments.scribbles), network)
    step = trainer.repeatable_step()
    for done in range(1, arguments.steps + 1):
        trainer.optimiser.rate.fill_(arguments.rate * min(done / 100, 1, 1.01 - done / arguments.steps))
        step()
        if done % 500 == 0 or done == arguments.steps:
            print(f"step {done}: loss {trainer.recent_loss.item():.4f}", flush=True)
            network.save(arguments.output)


if __name__ == "__main__":
    main()
