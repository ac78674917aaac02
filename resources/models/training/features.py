"""The engine's default features, as docs/method.md defines them."""

import torch
import torch.nn.functional as F
from torch import Tensor

SRGB_TO_XYZ = [
    [0.4124564, 0.3575761, 0.1804375],
    [0.2126729, 0.7151522, 0.072175],
    [0.0193339, 0.119192, 0.9503041],
]


def colour(srgb: Tensor) -> Tensor:
    linear = torch.where(srgb > 0.04045, ((srgb + 0.055) / 1.055) ** 2.4, srgb / 12.92).unbind(1)
    xyz = torch.stack(
        [sum(share / sum(row) * plane for share, plane in zip(row, linear)) for row in SRGB_TO_XYZ]
    )
    x, y, z = torch.where(xyz > 216 / 24389, xyz.clamp(min=1e-6) ** (1 / 3), xyz * 841 / 108 + 4 / 29)
    return torch.stack([1.16 * y - 0.16, 7.5 * (x - y), 3 * (y - z)], 1)


def texture(lightness: Tensor) -> Tensor:
    bands = []
    a = lightness
    for step in (1, 2):
        padded = F.pad(a, (0, step, 0, step), "replicate")
        b, c, d = padded[..., :-step, step:], padded[..., step:, :-step], padded[..., step:, step:]
        bands += [a - b + c - d, a + b - c - d, a - b - c + d]
        a = (a + b + c + d) / 4
    energy = F.pad(torch.cat(bands, 1).abs() / 2, (6, 6, 6, 6), "replicate")
    taps = (-(torch.arange(-6.0, 7.0) ** 2) / 8).softmax(0).expand(len(bands), 1, 1, -1)
    for kernel in (taps, taps.mT):
        energy = F.conv2d(energy, kernel.contiguous(), groups=len(bands))
    return (energy + 0.01).log()


def features_of(srgb: Tensor) -> Tensor:
    lab = colour(srgb)
    return torch.cat([lab, texture(lab[:, :1])], 1)
