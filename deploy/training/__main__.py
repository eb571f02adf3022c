"""The whole recipe. Stopped at any point, it goes on from there when it is run again."""

import argparse

import torch

from deploy.training.adapter import train_adapter
from deploy.training.clips import WORK
from deploy.training.finder import train_finder
from deploy.training.weights import train_weights

TRAINERS = {"finder": train_finder, "adapter": train_adapter, "weights": train_weights}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make train", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=TRAINERS, action="append")
    options = parser.parse_args()
    torch.set_num_threads(1)
    WORK.mkdir(parents=True, exist_ok=True)
    for name in options.only or TRAINERS:
        TRAINERS[name](options.seed)


if __name__ == "__main__":
    main()
