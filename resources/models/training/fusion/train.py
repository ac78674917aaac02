"""Trains the network that weighs the cues."""

import argparse
from pathlib import Path

from .engine import Engine
from .network import Network
from .readings import make_readings
from .trainer import Trainer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bridge", type=Path, help="libfusion_bridge.so")
    parser.add_argument("dataset", type=Path, help="photos, of which the first half is used")
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("--start-from", type=Path)
    parser.add_argument("--scribbles", default="scribbles-thin")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=3000, help="each takes about 17 MB on the GPU")
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--rate", type=float, default=2.5e-3)
    options = parser.parse_args()

    network = Network()
    if options.start_from:
        network.load(options.start_from)
    seeds = range(options.first_seed, options.first_seed + options.cases)
    cases = make_readings(Engine(options.bridge), options.dataset, options.scribbles, seeds, 0.75)
    Trainer(network).fit(cases, options.steps, options.rate)
    network.save(options.weights)


if __name__ == "__main__":
    main()
