"""Fits the network to readings."""

import random
from collections.abc import Callable

import torch
from optimiser import Optimiser
from torch import Tensor

from .chance import HEIGHT, WIDTH
from .engine import CIRCUMSTANCES, DEVICE, ON_GPU, OPINIONS, Reading
from .network import Network
from .photos import MOST_LABELS

ITEMS = 24 if ON_GPU else 7
SPOILING_WEIGHT = 3
# The opinions and the circumstance that each encoder gives.
DINOV2, SAM = ([3], 8), ([4, 6, 7, 8, 9], 9)


def kept_inputs(*dropped: tuple[list[int], int]) -> Tensor:
    kept = torch.full((OPINIONS + CIRCUMSTANCES,), 1 / 127, device="cpu")
    for opinions, circumstance in dropped:
        kept[[*opinions, OPINIONS + circumstance]] = 0
    return kept


class Trainer:
    """Its tensors keep their place and shape, so that a GPU can replay a step as a graph."""

    def __init__(self, network: Network) -> None:
        self.network = network
        network.layers.to(DEVICE)
        with torch.device(DEVICE):
            self.optimiser = Optimiser(list(network.layers.parameters()))
            self.opinions = torch.zeros(ITEMS, OPINIONS, HEIGHT, WIDTH, dtype=torch.int8)
            self.circumstances = torch.zeros(ITEMS, CIRCUMSTANCES, HEIGHT // 4, WIDTH // 4, dtype=torch.int8)
            self.truth = torch.zeros(ITEMS, HEIGHT, WIDTH, dtype=torch.int8)
            self.choices = torch.stack(
                [kept_inputs(), kept_inputs(DINOV2, SAM), kept_inputs(DINOV2), kept_inputs(SAM)]
            ).to(DEVICE)
            # For each item: its label's place, choice of inputs, item before a correction, and fellows.
            self.plan = torch.zeros(ITEMS, 3 + MOST_LABELS, dtype=torch.long)
            self.recent_loss = torch.zeros(())

    def draw_batch(self, cases: list[list[Reading]]) -> None:
        plan: list[list[int]] = []
        for case in random.choices(cases, k=40):
            first = random.choice([0, len(case) // 2])
            readings = case[first : first + (2 if random.random() < 0.5 or first > 0 else 1)]
            labels = len(case[0].opinions)
            if len(plan) + labels * len(readings) > ITEMS:
                continue
            (choice,) = random.choices(range(4), [0.7, 0.2, 0.06, 0.04])
            flipped = random.choice([[], [-1], [-2], [-1, -2]])
            for turn, reading in enumerate(readings):
                start = len(plan)
                self.opinions[start : start + labels] = reading.opinions.flip(flipped)
                self.circumstances[start : start + labels] = reading.circumstances.flip(flipped)
                self.truth[start : start + labels] = reading.truth.flip(flipped)
                fellows = [start + min(label, labels - 1) for label in range(MOST_LABELS)]
                plan += [[label, choice, start + label - turn * labels, *fellows] for label in range(labels)]
        self.truth[len(plan) :] = -1
        plan += [[0, 0, *[item] * (1 + MOST_LABELS)] for item in range(len(plan), ITEMS)]
        self.plan.copy_(torch.tensor(plan), non_blocking=True)

    def loss(self) -> Tensor:
        """Soft Dice, a cross-entropy that favours small labels, and what corrections spoil."""
        place, choice, earlier, fellows = self.plan[:, 0], self.plan[:, 1], self.plan[:, 2], self.plan[:, 3:]
        kept = self.choices[choice].bfloat16()[..., None, None]
        log_odds = self.network.log_odds(
            self.opinions.contiguous(memory_format=torch.channels_last) * kept[:, :OPINIONS],
            self.circumstances * kept[:, OPINIONS:],
            fellows,
        )
        together = (fellows[:, :1] == fellows[:, 0]).float()
        odds = (log_odds.flatten(1) / 30).tanh().mul(30).exp()
        shares = odds / (together @ odds)
        regions = (self.truth == place[:, None, None]).flatten(1)
        areas = regions.sum(1).float()
        right = shares * regions
        dice = 2 * right.sum(1) / ((shares * (self.truth >= 0).flatten(1)).sum(1) + areas + 1)
        present = (areas > 0).float()
        weights = (areas + 0.005 * HEIGHT * WIDTH) ** -0.5
        entropy = -((shares + 1e-6).log() * regions).sum(1) * weights / (together @ (areas * weights) + 1e-3)
        spoiled = (right.detach()[earlier] - right).relu().sum(1) / (areas + 500)
        each = present / (together @ present).clamp(min=1)
        return ((each * (1 - dice + SPOILING_WEIGHT * spoiled)).sum() + entropy.sum() / 2) / each.sum().clamp(
            min=1
        )

    def step(self) -> None:
        self.network.layers.zero_grad()
        loss = self.loss()
        loss.backward()
        self.optimiser.step()
        self.recent_loss.lerp_(loss.detach().nan_to_num(1), 0.01)

    def repeatable_step(self) -> Callable[[], None]:
        if not ON_GPU:
            return self.step
        torch.cuda.synchronize()
        graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
        with torch.cuda.stream(stream):
            self.step()
        self.network.layers.zero_grad()
        with torch.cuda.graph(graph, stream=stream):
            self.step()
        replay: Callable[[], None] = graph.replay
        return replay

    def fit(self, cases: list[list[Reading]], steps: int, rate: float) -> None:
        self.draw_batch(cases)
        step = self.repeatable_step()
        for done in range(1, steps + 1):
            self.optimiser.rate.fill_(rate * min(done / 50, 1, 1.01 - done / steps))
            self.draw_batch(cases)
            step()
            if done % max(steps // 8, 1) == 0:
                print(f"step {done}: loss {self.recent_loss.item():.4f}", flush=True)
