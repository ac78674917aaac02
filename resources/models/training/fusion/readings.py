"""Makes the training set: the engine's cues for many cases, before and after corrections."""
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import torch

from .cases import Case, make_case
from .chance import Array, Chance
from .engine import Engine, Reading
from .photos import Photos
from .strokes import corrected

# The weights of the first opinions in some fixed blends, of which the best stands in for the network.
BLENDS = [[1, 0, 0.5, 0.5, 0.5, 0, 0, 0], [0.6, 0, 0.2, 0.5, 0.5, 0.6, 0, 0], [0.1, 0, 0, 0.3, 0.3, 1, 0.4, 0.8]]
photos_of_worker: list[Photos] = []


def start_worker(dataset: Path, scribbles: str) -> None:
    cv2.setNumThreads(1)
    photos_of_worker.append(Photos(dataset, scribbles))


def case_in_worker(seed: int) -> Case | None:
    return make_case(seed, photos_of_worker[0])


def rough_result(reading: Reading, labels: Array) -> Array:
    blends = torch.tensor(BLENDS, device=reading.truth.device)
    results = torch.einsum("bc,lcyx->blyx", blends, reading.opinions[:, :len(BLENDS[0])].float()).max(1).indices
    return np.asarray(labels[results[(results == reading.truth).sum((1, 2)).argmax()].cpu().numpy()])


def readings_of(engine: Engine, case: Case, own: Chance, share_encoded: float) -> list[Reading]:
    engine.open(case, own.happens(share_encoded), own.happens(0.95))
    labels, strokes, truth = case.labels(), case.painting.strokes, case.painting.truth
    readings = [engine.read(strokes, truth, labels)]
    if own.happens(0.45 if case.is_photo else 0.15):
        for count in (own.whole(1, 8), 1):
            strokes = corrected(strokes, truth, rough_result(readings[-1], labels), count, own)
            readings.append(engine.read(strokes, truth, labels))
    return readings


def make_readings(engine: Engine, dataset: Path, scribbles: str, seeds: range, share_encoded: float) -> list[list[Reading]]:
    cores = multiprocessing.cpu_count()
    with (multiprocessing.get_context("spawn").Pool(max(cores * 5 // 8, 1), start_worker, (dataset, scribbles)) as workers,
          ThreadPoolExecutor(max(cores * 5 // 8, 1)) as threads):
        tasks = [threads.submit(readings_of, engine, case, Chance(seed, 10), share_encoded)
                 for seed, case in zip(seeds, workers.imap(case_in_worker, seeds), strict=True) if case]
        return [task.result() for task in tasks]
