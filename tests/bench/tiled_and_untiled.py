"""Prints how far results in tiles agree with those in one piece: tiled_and_untiled.py SIDE DATASET..."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tifffile

DAUB = Path(__file__).parents[2] / "build/bin/daub"


def labels_of(dataset, side):
    with tempfile.TemporaryDirectory() as folder:
        job = ["batch", dataset / "images", "--scribbles", dataset / "scribbles", "--tile", side]
        subprocess.run([DAUB, *job, "--format", "ome-tiff", "-o", folder], check=True, capture_output=True)
        return [tifffile.imread(path) for path in sorted(Path(folder).glob("*.ome.tif"))]


for dataset in map(Path, sys.argv[2:]):
    pairs = zip(labels_of(dataset, sys.argv[1]), labels_of(dataset, "0"), strict=True)
    shares = [np.mean(tiled == whole) for tiled, whole in pairs]
    print(f"{dataset.name}: {len(shares)} images, mean {np.mean(shares):.5%}, least {min(shares):.5%}")
