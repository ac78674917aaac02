"""Times a correcting stroke until the result has settled, without encoders: corrections.py EVERY DATASET...

Needs the Python package. The stroke is a dab of the true label, in the middle of the largest error.
"""

import sys
import time
from pathlib import Path

import daub
import numpy as np
from scipy import ndimage
from skimage.io import imread


def seconds_to_settle(dataset, path):
    strokes, truth = (imread(dataset / part / f"{path.stem}.png") for part in ("scribbles", "truth"))
    live = daub.Segmentation(imread(path), strokes, encoders="none")
    depth = ndimage.distance_transform_edt((live.labels() != truth) & np.isin(truth, strokes[strokes > 0]))
    place = np.unravel_index(depth.argmax(), depth.shape)
    start = time.perf_counter()
    live.paint(place, truth[place], diameter=max(3.0, depth[place]))
    live.labels()
    return time.perf_counter() - start


for dataset in map(Path, sys.argv[2:]):
    paths = sorted((dataset / "images").iterdir())[:: int(sys.argv[1])]
    seconds = [seconds_to_settle(dataset, path) for path in paths]
    print(f"{dataset.name}: {np.mean(seconds):.3f} s a stroke, {len(paths)} cases", flush=True)
