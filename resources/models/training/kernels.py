"""Compiles kernels.cu and calls it on tensors of shape [image, label, y, x]."""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path

import torch
from torch import Tensor

ON_GPU = torch.cuda.is_available()


@functools.cache
def library() -> ctypes.CDLL:
    compiler = (
        "nvcc -arch=native --extended-lambda --use_fast_math -Xcompiler -fPIC"
        if ON_GPU
        else "c++ -march=native -fPIC -x c++"
    )
    with tempfile.TemporaryDirectory() as folder:
        target = f"{folder}/kernels.so"
        source = Path(__file__).with_suffix(".cu")
        subprocess.run([*compiler.split(), "-O3", "-shared", source, "-o", target], check=True)
        return ctypes.CDLL(target)


def call(name: str, *arguments: Tensor | int) -> None:
    stream = torch.cuda.current_stream().cuda_stream if ON_GPU else 0
    values = [ctypes.c_void_p(each.data_ptr()) if isinstance(each, Tensor) else each for each in arguments]
    if status := getattr(library(), name)(*values, ctypes.c_void_p(stream)):
        raise RuntimeError(f"{name} failed with CUDA error {status}")


def distance_to(mask: Tensor, limit: int = 640) -> Tensor:
    images, labels, height, width = mask.shape
    target = torch.empty(mask.shape)
    call(
        "distanceTo",
        mask.contiguous(),
        torch.empty(mask.shape),
        target,
        images * labels,
        height,
        width,
        limit,
    )
    return target


def log_density(features: Tensor, reach: Tensor, pixels: Tensor, valid: Tensor) -> Tensor:
    """The density of docs/method.md without the widths' factors, for features already divided by them.

    `pixels` holds each label's samples as (x, y), of which only the `valid` ones count.
    """
    images, labels, height, width = reach.shape
    index = (pixels[..., 1] * width + pixels[..., 0]).view(images, 1, -1).expand(-1, features.shape[1], -1)
    values = features.flatten(2).gather(2, index).mT.unflatten(1, (labels, -1))
    log_weight = torch.where(valid, -valid.sum(2, keepdim=True).clamp(min=1).log(), -1e5)
    samples = torch.cat([values, pixels.float(), log_weight[..., None]], 3).contiguous()
    target = torch.empty(reach.shape)
    call(
        "logKernelSum",
        features.contiguous(),
        reach.contiguous(),
        samples,
        target,
        images * labels,
        labels,
        height,
        width,
        samples.shape[2],
    )
    return target - 1.2 * reach.log()
