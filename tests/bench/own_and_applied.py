#!/usr/bin/python3
"""Prints each dataset's mean Dice from every image's own strokes, and on the other images after learning
from the first two. Options that are not listed go to daub."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image


def dice(truth_file, result_file):
    truth, result = (np.asarray(Image.open(file)) for file in (truth_file, result_file))
    overlaps = []
    for label in np.unique(truth[truth > 0]):
        true, found = truth == label, (result == label) & (truth > 0)
        overlaps.append(2 * (true & found).sum() / (true.sum() + found.sum()))
    return np.mean(overlaps)


def scores(daub, dataset, flags, work):
    def run(*arguments):
        subprocess.run([daub, *arguments, *flags], check=True, capture_output=True)

    def mean_dice(images, results):
        return np.mean([dice(dataset / "truth" / f"{i.stem}.png", results / f"{i.stem}.png") for i in images])

    images = sorted((dataset / "images").iterdir())
    run("batch", dataset / "images", "--scribbles", dataset / "scribbles", "-o", work / "own")
    for folder, files in {
        "first": images[:2],
        "strokes": [dataset / "scribbles" / f"{image.stem}.png" for image in images[:2]],
        "others": images[2:],
    }.items():
        (work / folder).mkdir()
        for file in files:
            shutil.copy(file, work / folder)
    run("project", work / "first", "--scribbles", work / "strokes", "-o", work / "first.daub")
    run("batch", work / "others", "--model", work / "first.daub", "-o", work / "applied")
    return mean_dice(images, work / "own"), mean_dice(images[2:], work / "applied")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("datasets", nargs="+", type=Path)
    parser.add_argument("--daub", default=Path(__file__).parents[2] / "build" / "bin" / "daub")
    options, flags = parser.parse_known_args()
    rows = []
    for dataset in options.datasets:
        with tempfile.TemporaryDirectory() as work:
            rows.append(scores(options.daub, dataset, flags, Path(work)))
        print(f"{dataset.name:16} own {rows[-1][0]:.4f}  applied {rows[-1][1]:.4f}", flush=True)
    print("{:16} own {:.4f}  applied {:.4f}".format("mean", *np.mean(rows, 0)))
