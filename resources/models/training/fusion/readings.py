"""Makes the training set: the engine's cues for many cases, before and after corrections."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from .cases import Case, make_case
from .chance import Chance
from .engine import Engine, Reading
from .photos import Photos
from .strokes import corrected

photos_of_worker: list[Photos] = []


def start_worker(dataset: Path, scribbles: str) -> None:
    cv2.setNumThreads(1)
    photos_of_worker.append(Photos(dataset, scribbles))


def case_in_worker(seed: int) -> Case | None:
    return make_case(seed, photos_of_worker[0])


def readings_of(engine: Engine, case: Case, own: Chance, share_encoded: float) -> list[list[Reading]]:
    engine.open(case, own.happens(share_encoded), own.happens(0.95))
    labels, strokes, truth = case.labels(), case.painting.strokes, case.painting.truth
    reading, result = engine.read(strokes, truth, labels)
    readings = [reading]
    if own.happens(0.55 if case.is_photo else 0.12):
        for count in (own.whole(1, 9), 1):
            strokes = corrected(strokes, truth, result, count, own)
            reading, result = engine.read(strokes, truth, labels)
            readings.append(reading)
    # Cut-outs are the hardest photos, so they are drawn more often.
    return [readings] * (2 if case.is_photo and len(labels) == 2 else 1)


def make_readings(
    engine: Engine, dataset: Path, scribbles: str, seeds: range, share_encoded: float
) -> list[list[Reading]]:
    cores = multiprocessing.cpu_count()
    with (
        multiprocessing.get_context("spawn").Pool(
            max(cores * 5 // 8, 1), start_worker, (dataset, scribbles)
        ) as workers,
        ThreadPoolExecutor(max(cores * 5 // 8, 1)) as threads,
    ):
        tasks = [
            threads.submit(readings_of, engine, case, Chance(seed, 10), share_encoded)
            for seed, case in zip(seeds, workers.imap(case_in_worker, seeds), strict=True)
            if case
        ]
        return [case for task in tasks for case in task.result()]
