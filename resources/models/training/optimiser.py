"""Muon (Jordan and others, 2024) for the kernels, which learns far faster here than Adam; Adam for the biases."""

import torch
import torch.nn.functional as F
from torch import Tensor

from kernels import ON_GPU

MOMENTUM, DECAY, KERNEL_RATE = 0.93, 0.1, 4


def orthogonalised(matrices: Tensor) -> Tensor:
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = matrices @ matrices.mT
        matrices = 3.4445 * matrices + (2.0315 * gram @ gram - 4.775 * gram) @ matrices
    return matrices


class Optimiser:
    """torch.optim.Muon takes only matrices, one at a time. This takes all kernels as one padded batch."""

    def __init__(self, parameters: list[Tensor]) -> None:
        self.parameters = parameters
        self.rate = torch.zeros(())
        self.kernels = [each for each in parameters if each.dim() > 1]
        self.adam = torch.optim.Adam(
            [each for each in parameters if each.dim() == 1],
            self.rate,
            (0.9, 0.98),
            capturable=ON_GPU,
            fused=ON_GPU,
        )
        self.momentum = torch.zeros(
            len(self.kernels),
            max(len(each) for each in self.kernels),
            max(each[0].numel() for each in self.kernels),
        )

    @torch.no_grad()
    def step(self) -> None:
        torch.nn.utils.clip_grad_norm_(self.parameters, 1)
        for parameter in self.parameters:
            parameter.grad.nan_to_num_(0, 0, 0)
        self.adam.step()
        _, rows, columns = self.momentum.shape
        gradients = torch.stack(
            [
                F.pad(each.grad.flatten(1), (0, columns - each[0].numel(), 0, rows - len(each)))
                for each in self.kernels
            ]
        )
        self.momentum.lerp_(gradients, 1 - MOMENTUM)
        changes = orthogonalised(gradients.lerp(self.momentum, MOMENTUM)) * (KERNEL_RATE * self.rate)
        for kernel, change in zip(self.kernels, changes):
            kernel.mul_(1 - DECAY * self.rate).sub_(
                change[: len(kernel), : kernel[0].numel()].reshape(kernel.shape)
            )
