"""Fetch the stock if it is missing, train every course at once for a set time, and write the nets."""

from __future__ import annotations

import argparse
import multiprocessing
import time
from pathlib import Path

from training.courses import COURSES
from training.export import export
from training.stock import load_stock
from training.train import resumed, train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the stock and the checkpoints")
    parser.add_argument("--minutes", type=float, default=25, help="0 only writes the nets")
    parser.add_argument("--rate", type=float, default=0.004, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--eager", action="store_true", help="do without CUDA graphs")
    parser.add_argument("--courses", nargs="+", choices=COURSES, default=list(COURSES))
    parser.add_argument("--nets", type=Path, help="where the ONNX files go; FOLDER/nets unless given")
    options = parser.parse_args()
    if not (options.folder / "stock.zip").exists():
        from training.inputs import fetch  # A machine that is handed the stock needs none of its libraries.

        fetch(options.folder)
    end = time.time() + 60 * options.minutes
    runs = [
        multiprocessing.get_context("fork").Process(
            target=train, args=(name, options.folder, end, options.rate, options.seed, options.eager)
        )
        for name in options.courses
        if options.minutes
    ]
    for run in runs:
        run.start()
    while multiprocessing.active_children() and not any(run.exitcode for run in runs):
        time.sleep(0.2)
    if any(run.exitcode for run in runs):
        for run in runs:
            run.terminate()
        raise SystemExit("A course failed; the nets were not written.")
    for name in options.courses:
        export(
            resumed(name, options.folder)[0],
            load_stock(options.folder),
            options.nets or options.folder / "nets",
        )


if __name__ == "__main__":
    main()
