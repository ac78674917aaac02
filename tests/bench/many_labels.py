"""Scores shared planes against a plane for each label: many_labels.py DAUB GRAZ NUCLEI...

In each set of nuclei, every nucleus gets a label and a dab.
Graz's cases are laid side by side, 36 to a picture.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy import ndimage
from skimage.draw import disk
from skimage.io import imread, imsave

MOST_UNSHARED = 64


def dabbed_nuclei(dataset):
    for path in sorted((dataset / "images").iterdir()):
        instances, classes, painted = (
            imread(dataset / part / f"{path.stem}.png") for part in ("instances", "truth", "scribbles")
        )
        strokes = (painted == np.bincount(classes[instances == 0]).argmax()).astype(np.uint8)
        truth = (instances == 0).astype(np.uint8)
        nuclei = [instances == index for index in np.unique(instances)[1:]]
        for label, nucleus in enumerate([mask for mask in nuclei if mask.sum() >= 20][:254], 2):
            depth = ndimage.distance_transform_edt(nucleus)
            middle = np.unravel_index(depth.argmax(), depth.shape)
            strokes[disk(middle, max(1.1, depth.max() / 2), shape=strokes.shape)] = label
            truth[nucleus] = label
        if strokes.max() > MOST_UNSHARED:
            yield imread(path), strokes, truth


def mosaics(dataset):
    paths = [path for path in sorted((dataset / "images").iterdir()) if imread(path).shape[0] == 391]
    for seed in range(3):
        cases, used = [], 0
        for index in np.random.default_rng(seed).permutation(len(paths))[:36]:
            strokes, truth = (
                imread(dataset / part / f"{paths[index].stem}.png") for part in ("scribbles", "truth")
            )
            painted = np.unique(strokes)[1:]
            ids = np.zeros(256, np.uint8)
            ids[painted] = used + 1 + np.arange(len(painted))
            used += len(painted)
            cases.append((imread(paths[index]), ids[strokes], ids[truth]))
        yield tuple(
            np.vstack([np.hstack(parts[row : row + 6]) for row in range(0, 36, 6)])
            for parts in zip(*cases, strict=True)
        )


def mean_dice(image, strokes, truth, flags):
    with tempfile.TemporaryDirectory() as folder:
        imsave(f"{folder}/image.tif", image, check_contrast=False)
        np.save(f"{folder}/strokes.npy", strokes)
        files = ["image.tif", "--scribbles", "strokes.npy", "-o", "labels.png"]
        command = [Path(sys.argv[1]).resolve(), "segment", *files, "--encoders", "none", *flags]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        labels = imread(f"{folder}/labels.png")[truth > 0]
    truth = truth[truth > 0]
    found, wanted, both = (np.bincount(ids, minlength=256) for ids in (labels, truth, truth[labels == truth]))
    painted = np.unique(strokes)[1:]
    return np.mean(2 * both[painted] / (found + wanted)[painted])


graz, *sets = map(Path, sys.argv[2:])
for dataset, cases in [(graz, mosaics(graz)), *((dataset, dabbed_nuclei(dataset)) for dataset in sets)]:
    scores = []
    for image, strokes, truth in cases:
        # A label with a width of its own shares with none. This one is the default.
        alone = [f"--label-sigma={label}=0.014" for label in np.unique(strokes)[1:]]
        scores.append([mean_dice(image, strokes, truth, flags) for flags in ([], alone)])
    shared, unshared = np.mean(scores, axis=0)
    print(f"{dataset.name}: {shared:.4f} shared, {unshared:.4f} unshared, {len(scores)} pictures", flush=True)
