"""What the network is told about each label. engine/cues/context/ and its jobs compute the same."""

import torch
import torch.nn.functional as F
from torch import Tensor

from grids import enlarge, masks_of, rival, shrink, squash, steps
from kernels import ON_GPU, distance_to, log_density

SAMPLES = 192
PRECISION = torch.bfloat16 if ON_GPU else torch.float32


def stack(own: list[Tensor], shared: Tensor | None = None) -> Tensor:
    """Makes each label of each image an item of the batch, with a channel for each cue."""
    cues = [cue.to(PRECISION).expand_as(own[0])[:, :, None] for cue in own]
    if shared is not None:
        cues.append(shared.to(PRECISION)[:, None].expand(-1, own[0].shape[1], -1, -1, -1))
    return torch.cat(cues, 2).flatten(0, 1)


def lattice(planes: Tensor) -> Tensor:
    return planes[..., ::4, ::4].flatten(2)


def geodesic(seeds: Tensor, right: Tensor, down: Tensor) -> Tensor:
    """The least cost from a seed, over paths that run along rows, columns, rows and columns in turn."""
    distance = torch.where(seeds, 0, 1000.0)
    for travelled, axis in [(right.cumsum(3) - right, 3), (down.cumsum(2) - down, 2)] * 2:
        forwards = (distance - travelled).cummin(axis).values + travelled
        backwards = (distance + travelled).flip(axis).cummin(axis).values.flip(axis) - travelled
        distance = torch.minimum(forwards, backwards)
    return distance.clamp(min=0)


def likeness(colour: Tensor, means: Tensor) -> Tensor:
    """From 1, at the label's local mean colour, to -1, at that of the other labels."""
    own, others = (means.unflatten(1, (-1, 2, 3)) - colour[:, None, None]).square().sum(3).unbind(2)
    return (others - own) / (others + own + 0.002)


class Cues:
    """All that follows from the features and the strokes alone."""

    @torch.no_grad()
    def __init__(
        self, features: Tensor, strokes: Tensor, labels: int, lots: Tensor, sharpness: Tensor
    ) -> None:
        """`lots` decide which pixels are sampled. `sharpness` divides each image's sigma, beta and alpha."""
        painted = masks_of(strokes, labels)
        drawn, index = (painted * lots).flatten(2).topk(SAMPLES, sorted=False)
        valid = drawn > 0
        pixels = torch.stack([index % strokes.shape[2], index // strokes.shape[2]], 3)
        self.present = valid.any(2)[..., None, None]
        colour_scale, texture_scale, reach_scale = sharpness.T[..., None, None, None]

        distance = distance_to(painted)
        scaled = torch.cat(
            [features[:, :3] * (colour_scale / 0.014), features[:, 3:] * (texture_scale / 0.135)], 1
        )
        density = log_density(scaled, (distance * (1.7 / reach_scale)).clamp(min=4), pixels, valid)
        other = rival(density, self.present)
        self.lead = squash(density - other, 4)
        paint = shrink(painted.float())
        self.fine = [
            shrink(self.lead),
            shrink(squash(density - other, 40)),
            2 * paint - paint.sum(1, keepdim=True),
        ]
        self.seeds = shrink(paint) > 0
        self.paint = squash(shrink(self.fine[2]), 0.05)

        self.colour = features[:, :3]
        self.fine_colour = shrink(self.colour)
        self.coarse_colour = shrink(self.fine_colour)
        contrast = steps(self.colour).norm(dim=1).mean((1, 2)).view(-1, 1, 1, 1) + 0.01
        self.fine_edges = squash(steps(self.fine_colour), 2 * contrast)

        coarse = shrink(scaled, 4)
        broad = torch.cat([coarse[:, :1] / 5.7, coarse[:, 1:3] / 1.4, coarse[:, 3:] / 2.2], 1)
        distance = shrink(distance, 4) / 4
        broad_density = log_density(
            broad, (distance * (1.7 * 3.2 / reach_scale)).clamp(min=3), pixels // 4, valid
        )
        broad_lead = broad_density - rival(broad_density, self.present)
        weights = (valid / valid.sum(2, keepdim=True).clamp(min=1))[..., None]
        spread = ((pixels - (pixels * weights).sum(2, keepdim=True)).square() * weights).sum(
            (2, 3)
        ).sqrt() / 4
        self.coarse = stack(
            [
                shrink(self.fine[0]),
                shrink(self.fine[1]),
                self.paint,
                squash(shrink(shrink(density)), 40),
                squash(shrink(shrink(other)), 40),
                squash(broad_lead, 2),
                squash(broad_lead, 20),
                squash(broad_density, 15),
                *(
                    length.log1p() / 2 - 1
                    for length in (distance, -rival(-distance, self.present), spread[..., None, None])
                ),
            ],
            torch.cat(
                [
                    shrink(self.fine_edges),
                    squash(steps(self.coarse_colour), 3 * contrast),
                    squash(steps(broad[:, 3:]), 3.3),
                ],
                1,
            ),
        )

        height, width = broad.shape[2:]
        position = torch.stack(torch.meshgrid(torch.arange(width), torch.arange(height), indexing="xy")) / 30
        points = torch.cat([broad, position.expand(len(broad), -1, -1, -1)], 1)
        points = points - points.mean((2, 3), keepdim=True)
        affinity = torch.cdist(points.flatten(2).mT, lattice(points).mT).square_().clamp_(max=4000)
        self.affinity = affinity.div_(32).log1p_().mul_(-16).softmax(2).to(PRECISION)

    def of_guess(self, shares: Tensor, step_costs: list[Tensor]) -> Tensor:
        """What follows from one round's guess, for the next."""
        distance = geodesic(self.seeds, *(F.softplus(4 * cost - 2) + 0.005 for cost in step_costs))
        other = -rival(-distance, self.present)
        voters = lattice(shares)
        size = voters.mean(2)[..., None, None]
        votes = (voters.to(PRECISION) @ self.affinity.mT).float().view_as(shares)
        fair_votes = votes / (size + 0.01)
        return stack(
            [
                2 * shares - 1,
                self.paint,
                distance.log1p() / 2 - 0.5,
                other.log1p() / 2 - 0.5,
                (other - distance) / (other + distance + 0.1),
                2 * votes - 1,
                2 * fair_votes / fair_votes.sum(1, keepdim=True) - 1,
                2 * (size + 1e-4).sqrt() - 1,
            ]
        )

    @torch.no_grad()
    def local_means(self, shares: Tensor) -> Tensor:
        """On the fine grid, the mean colour nearby of each label, and of all but that label."""
        weights = (torch.stack([shares, 1 - shares], 2) ** 4 + 1e-4).flatten(1, 2)
        weighted = (weights[:, :, None] * self.coarse_colour[:, None]).flatten(1, 2)
        total, count = (F.avg_pool2d(planes, 5, 1, 2) for planes in (weighted, weights))
        return enlarge(total / count.repeat_interleave(3, 1), self.fine_colour)
