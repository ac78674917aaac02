"""The network that weighs a label's cues. engine/cues/context/ runs the same, with the weights saved here."""

from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from cues import PRECISION, Cues, likeness, stack
from grids import enlarge, shrink

WIDTH, FINE_WIDTH, ROUNDS, HALVINGS = 16, 8, 3, 3
FIRST_CUES, ROUND_CUES, FINE_CUES = 17, 8, 7
# The channels of the state that have a meaning outside the network.
SCORE, STEP_RIGHT, STEP_DOWN, LEAD_GAIN, LIKENESS_GAIN = range(5)


class Layer(nn.Conv2d):
    def __init__(self, inputs: int, outputs: int, gain: float = 1) -> None:
        super().__init__(inputs, outputs, 3)
        nn.init.normal_(self.weight, std=gain * (1.6 / (9 * inputs)) ** 0.5)
        nn.init.zeros_(self.bias)

    def forward(self, *parts: Tensor) -> Tensor:
        # Tensor cores want a multiple of eight channels.
        spare = -self.in_channels % 8
        planes = torch.cat([*(part.to(PRECISION) for part in parts), parts[-1][:, :spare].detach()], 1)
        weight = F.pad(self.weight.to(PRECISION), (0, 0, 0, 0, 0, spare))
        return F.conv2d(
            planes.contiguous(memory_format=torch.channels_last), weight, self.bias.to(PRECISION), padding=1
        )


class Round(nn.Module):
    """A small U-Net, which returns a change to the state."""

    def __init__(self) -> None:
        super().__init__()
        self.entry = Layer(WIDTH + ROUND_CUES, WIDTH)
        self.descent = nn.ModuleList(Layer(WIDTH, WIDTH) for _ in range(HALVINGS))
        self.ascent = nn.ModuleList(Layer(WIDTH, WIDTH) for _ in range(HALVINGS))
        self.exit = Layer(WIDTH, WIDTH, 0.1)

    def forward(self, state: Tensor, cues: Tensor) -> Tensor:
        levels = [self.entry(state, cues).relu()]
        for layer in self.descent:
            levels.append(layer(shrink(levels[-1])).relu())
        planes = levels.pop()
        for layer in self.ascent:
            finer = levels.pop()
            planes = finer + enlarge(layer(planes).relu(), finer)
        return self.exit(planes)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = Layer(FIRST_CUES, WIDTH, 0.5)
        self.rounds = nn.ModuleList(Round() for _ in range(ROUNDS))
        self.fine = nn.ModuleList(
            [
                Layer(FINE_WIDTH + FINE_CUES, FINE_WIDTH),
                Layer(FINE_WIDTH, FINE_WIDTH),
                Layer(FINE_WIDTH, FINE_WIDTH, 0.1),
            ]
        )

    def forward(self, cues: Cues) -> list[Tensor]:
        """The labels' scores at the start, after each round, and at full size."""

        def channel(state: Tensor, index: int) -> Tensor:
            return state[:, index].float().unflatten(0, cues.present.shape[:2])

        def scores(state: Tensor) -> Tensor:
            return torch.where(cues.present, 4 * channel(state, SCORE), -1e4)

        state = self.first(cues.coarse).float()
        results = [scores(state)]
        for stage in self.rounds:
            step_costs = [channel(state, STEP_RIGHT), channel(state, STEP_DOWN)]
            state = state + stage(state, cues.of_guess(results[-1].softmax(1), step_costs))
            results.append(scores(state))

        shares = results[-1].softmax(1)
        means = cues.local_means(shares)
        state = enlarge(state[:, :FINE_WIDTH], means)
        fine_cues = [enlarge(2 * shares - 1, means), *cues.fine, likeness(cues.fine_colour, means)]
        hidden = self.fine[0](state, stack(fine_cues, cues.fine_edges)).relu()
        state = state + self.fine[2](self.fine[1](hidden).relu())

        full = cues.colour
        return [
            *results,
            enlarge(scores(state), full)
            + enlarge(channel(state, LEAD_GAIN), full) * cues.lead
            + enlarge(channel(state, LIKENESS_GAIN), full) * likeness(full, enlarge(means, full, "nearest")),
        ]

    def save(self, path: Path) -> None:
        nn.utils.parameters_to_vector(self.parameters()).detach().cpu().numpy().astype("<f4").tofile(path)

    def load(self, path: Path) -> None:
        values = torch.tensor(np.fromfile(path, "<f4")).split([each.numel() for each in self.parameters()])
        for parameter, value in zip(self.parameters(), values):
            parameter.data.copy_(value.view_as(parameter))
