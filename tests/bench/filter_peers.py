#!/usr/bin/env python3
"""Times other libraries on the work of daub_bench's filter/ benchmarks: `filter_peers.py cpu|cuda`.

Each figure is the median wall time in microseconds, with the input already in the processor's memory.
"""

import statistics
import sys
import time
from math import comb
from typing import Callable

import numpy as np

Cases = dict[str, Callable[[], object]]
TAPS = (3, 5, 9)
# Only their lengths matter to the time: those of the Gaussian and its derivatives at sigma 1.5.
GAUSSIANS = [np.hanning(length).astype(np.float32) for length in (11, 13, 13)]
ORDERS = ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2))


def binomial(taps: int) -> np.ndarray:
    return np.array([comb(taps - 1, k) / 2 ** (taps - 1) for k in range(taps)], np.float32)


def cpu_cases() -> Cases:
    import cv2
    import pywt

    print(f"OpenCV {cv2.__version__} on {cv2.getNumThreads()} threads, PyWavelets {pywt.__version__}")
    image = np.random.default_rng(1).random((2160, 3840), np.float32)
    target = np.empty_like(image)
    half = np.empty((1080, 1920), np.float32)
    cases: Cases = {}
    for taps in TAPS:
        k = binomial(taps)
        cases[f"lowpass{taps} sepFilter2D"] = lambda k=k: cv2.sepFilter2D(image, -1, k, k, target)
        cases[f"lowpass{taps} GaussianBlur"] = lambda n=taps: cv2.GaussianBlur(image, (n, n), 0, target)
    cases["lowpass5_decimated pyrDown"] = lambda: cv2.pyrDown(image, half)
    for name, wavelet, mode in (("haar", "haar", "periodization"), ("cdf97", "bior4.4", "reflect")):
        bands = pywt.dwt2(image, wavelet, mode)
        cases[f"{name} dwt2"] = lambda w=wavelet, m=mode: pywt.dwt2(image, w, m)
        cases[f"{name}_inverse idwt2"] = lambda b=bands, w=wavelet, m=mode: pywt.idwt2(b, w, m)
    cases["steger_maps sepFilter2D, without strength"] = lambda: [
        cv2.sepFilter2D(image, -1, GAUSSIANS[x], GAUSSIANS[y]) for x, y in ORDERS
    ]
    return cases


def cuda_cases() -> Cases:
    import cupy
    import torch
    import torch.nn.functional as fn
    from cupyx.scipy import ndimage

    print(f"PyTorch {torch.__version__}, CuPy {cupy.__version__}, {torch.cuda.get_device_name()}")
    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = False
    torch.set_grad_enabled(False)

    def random(*shape: int) -> torch.Tensor:
        return torch.rand(shape, device="cuda")

    large, ultra_hd, square = random(1, 1, 8192, 8192), random(1, 1, 2160, 3840), random(1, 1, 1024, 1024)
    large_array, ultra_hd_array = cupy.asarray(large[0, 0]), cupy.asarray(ultra_hd[0, 0])
    cases: Cases = {}
    for taps in TAPS:
        k = cupy.asarray(binomial(taps))
        cases[f"lowpass{taps} CuPy"] = lambda k=k: ndimage.correlate1d(
            ndimage.correlate1d(large_array, k, 1), k, 0
        )
        kernel = random(1, 1, taps, taps)
        cases[f"lowpass{taps} PyTorch"] = lambda k=kernel: fn.conv2d(large, k, padding="same")
    five, haar, nine = random(1, 1, 5, 5), random(4, 1, 2, 2), random(4, 1, 9, 9)
    bands = large.view(1, 4, 4096, 4096)
    cases["lowpass5_decimated PyTorch"] = lambda: fn.conv2d(large, five, stride=2, padding=2)
    cases["haar PyTorch"] = lambda: fn.conv2d(large, haar, stride=2)
    cases["haar_inverse PyTorch"] = lambda: fn.conv_transpose2d(bands, haar, stride=2)
    cases["cdf97 PyTorch"] = lambda: fn.conv2d(large, nine, stride=2, padding=4)
    cases["cdf97_inverse PyTorch"] = lambda: fn.conv_transpose2d(bands, nine, stride=2, padding=4)

    gaussians = [cupy.asarray(k) for k in GAUSSIANS]

    @cupy.fuse()
    def strength(xx: cupy.ndarray, xy: cupy.ndarray, yy: cupy.ndarray) -> cupy.ndarray:
        mean = (xx + yy) / 2
        return cupy.where(mean > 0, 0, cupy.sqrt((xx - yy) ** 2 / 4 + xy**2) - mean)

    def steger_maps() -> cupy.ndarray:
        columns = [ndimage.convolve1d(ultra_hd_array, k, 0, mode="mirror") for k in gaussians]
        maps = [ndimage.convolve1d(columns[y], gaussians[x], 1, mode="mirror") for x, y in ORDERS]
        return strength(*maps[2:])

    gabors, prototypes = random(4, 1, 11, 11), random(250, 4, 4, 4)

    def block_energy(values: torch.Tensor, side: int) -> torch.Tensor:
        return fn.avg_pool2d(values.square().sum(1, keepdim=True), side, 1, divisor_override=1)

    def hmax() -> torch.Tensor:
        scale, responses, best = square, [], []
        low, high = torch.aminmax(square)
        for _ in range(12):
            responses.append(fn.conv2d(scale, gabors).abs() * (block_energy(scale, 11) + 1e-6).rsqrt())
            scale = fn.interpolate(scale, round(scale.shape[-1] / 1.113), mode="bilinear")
            least, most = torch.aminmax(scale)
            scale = (scale - least) * ((high - low) / (most - least)) + low
        for fine, coarse in zip(responses[::2], responses[1::2]):
            pooled = fn.max_pool2d(torch.maximum(fine, fn.interpolate(coarse, fine.shape[2:])), 8, 3)
            best.append((2 * fn.conv2d(pooled, prototypes) - block_energy(pooled, 4)).amax((0, 2, 3)))
        return (torch.stack(best).amax(0) - prototypes.square().sum((1, 2, 3))).exp().cpu()

    return cases | {"steger_maps CuPy": steger_maps, "hmax PyTorch": hmax}


def median_microseconds(call: Callable[[], object], finish: Callable[[], None], calls: int) -> float:
    seconds = []
    for _ in range(12):
        start = time.perf_counter()
        for _ in range(calls):
            call()
        finish()
        seconds.append(time.perf_counter() - start)
    return 1e6 * statistics.median(seconds[1:]) / calls


def main() -> None:
    if sys.argv[1:] == ["cpu"]:
        cases, finish, calls = cpu_cases(), lambda: None, 1
    elif sys.argv[1:] == ["cuda"]:
        import torch

        cases, finish, calls = cuda_cases(), torch.cuda.synchronize, 10
    else:
        sys.exit(__doc__)
    for name, call in cases.items():
        print(f"{name:45}{median_microseconds(call, finish, calls):10.0f} us", flush=True)


if __name__ == "__main__":
    main()
