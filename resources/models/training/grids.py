"""Small operations on tensors of shape [image, label or channel, y, x]."""

import torch
import torch.nn.functional as F
from torch import Tensor


def shrink(planes: Tensor, cell: int = 2) -> Tensor:
    return F.avg_pool2d(planes, cell, ceil_mode=True)


def enlarge(planes: Tensor, like: Tensor, mode: str = "bilinear") -> Tensor:
    return F.interpolate(planes, scale_factor=2, mode=mode)[..., : like.shape[-2], : like.shape[-1]]


def squash(values: Tensor, half: Tensor | float) -> Tensor:
    return values / (values.abs() + half)


def rival(values: Tensor, present: Tensor) -> Tensor:
    """For each label, the greatest value among the others."""
    lowest = -1e5
    values = torch.where(present, values, lowest)
    best, leader = values.max(1, keepdim=True)
    leads = leader == torch.arange(values.shape[1]).view(1, -1, 1, 1)
    return torch.where(leads, torch.where(leads, lowest, values).amax(1, keepdim=True), best)


def steps(planes: Tensor) -> Tensor:
    """The length of the difference to the next pixel on the right, and to the one below."""
    padded = F.pad(planes, (0, 1, 0, 1), "replicate")
    return torch.stack(
        [(padded[..., :-1, 1:] - planes).norm(dim=1), (padded[..., 1:, :-1] - planes).norm(dim=1)], 1
    )


def masks_of(ids: Tensor, labels: int) -> Tensor:
    return ids[:, None] == torch.arange(1, labels + 1).view(1, -1, 1, 1)


def ids_of(masks: Tensor) -> Tensor:
    return (masks * torch.arange(1, masks.shape[1] + 1).view(1, -1, 1, 1)).amax(1).to(torch.uint8)


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return low + (high - low) * torch.rand(*shape)


def chance(share: float, *shape: int) -> Tensor:
    return torch.rand(*shape) < share
