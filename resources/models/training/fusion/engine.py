"""Runs the engine's cues through bridge.cpp."""

import ctypes
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .cases import Case, Painting
from .chance import Array

ON_GPU = torch.cuda.is_available()
DEVICE = "cuda" if ON_GPU else "cpu"
OPINIONS = CIRCUMSTANCES = 16


class Picture(ctypes.Structure):
    _fields_ = [
        ("samples", ctypes.c_void_p),
        ("strokes", ctypes.c_void_p),
        *((name, ctypes.c_int) for name in ("width", "height", "channels", "is_colour")),
    ]


@dataclass
class Reading:
    """The network's inputs for each label, times 127 in bytes, and each pixel's true label's place, or -1."""

    opinions: Tensor
    circumstances: Tensor
    truth: Tensor


class Engine:
    """Each thread has a picture of its own in hand."""

    def __init__(self, bridge: Path) -> None:
        self.library = ctypes.CDLL(str(bridge))
        self.library.daubOpen.restype = self.library.daubRead.restype = ctypes.c_bool

    def open(self, case: Case, encoded: bool, context: bool = True) -> None:
        paintings: list[Painting] = [case.painting, *case.teachers]
        planes = [
            np.ascontiguousarray(each.picture.transpose(2, 0, 1), np.float32) / 255 for each in paintings
        ]
        pictures = (Picture * len(paintings))(
            *(
                Picture(
                    samples.ctypes.data, each.strokes.ctypes.data, *samples.shape[::-1], len(samples) == 3
                )
                for samples, each in zip(planes, paintings, strict=True)
            )
        )
        if not self.library.daubOpen(ON_GPU, pictures, len(case.teachers), encoded, context):
            raise RuntimeError("the engine refused a picture")

    def raw(self, strokes: Array, labels: int) -> list[Tensor]:
        """Opinions, circumstances and the built-in network's log odds."""
        height, width = strokes.shape
        targets = [
            torch.empty(shape, device=DEVICE)
            for shape in (
                (labels, OPINIONS, height, width),
                (CIRCUMSTANCES, labels, -(-height // 4), -(-width // 4)),
                (labels, height, width),
            )
        ]
        if ON_GPU:
            # The engine has a stream of its own, and PyTorch may still be reading this memory.
            torch.cuda.current_stream().synchronize()
        picture = Picture(None, strokes.ctypes.data, width, height)
        if not self.library.daubRead(
            ON_GPU, ctypes.byref(picture), *(ctypes.c_void_p(each.data_ptr()) for each in targets)
        ):
            raise RuntimeError("the engine refused the strokes")
        return [targets[0], targets[1].transpose(0, 1), targets[2]]

    def read(self, strokes: Array, truth: Array, labels: Array) -> tuple[Reading, Array]:
        """Also the built-in network's result."""
        places = np.full(256, -1, np.int8)
        places[labels] = np.arange(len(labels))
        *inputs, log_odds = self.raw(strokes, len(labels))
        opinions, circumstances = ((each.clamp(-1, 1) * 127).round().to(torch.int8) for each in inputs)
        reading = Reading(opinions, circumstances, torch.from_numpy(places[truth]).to(DEVICE))
        return reading, labels[log_odds.max(0).indices.cpu().numpy()]
