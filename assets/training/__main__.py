"""Render pools of examples, train nets on them, and write and measure the nets. See README.md."""

from __future__ import annotations

import argparse
import itertools
import multiprocessing
from pathlib import Path

import cv2
import torch
from torch import nn

from training import checkpoints
from training.evaluate import evaluate
from training.examples import SOURCES, fill_pools
from training.export import OnnxNet, export
from training.pools import Pool
from training.recipes import RECIPES
from training.render.stock import load_stock
from training.streams import Stream
from training.train import Learner, Schedule, best_device, train

_RANGE_BATCHES = 8
"""So many are shown to a net to measure its 8-bit ranges."""


def _checkpoint(options: argparse.Namespace, name: str) -> Path:
    return Path(options.folder, "weights", f"{name}.safetensors")


def _latest(options: argparse.Namespace, name: str) -> nn.Module:
    """The net as the folder's last run left it, or else as it is shipped."""
    net, checkpoint = RECIPES[name].architecture(), _checkpoint(options, name)
    checkpoints.load(net, checkpoint if checkpoint.exists() else checkpoints.SHIPPED / checkpoint.name)
    return net.eval()


def _pool(options: argparse.Namespace, name: str) -> Pool:
    return Pool(options.folder / options.pools / RECIPES[name].pool)


def _render_share(options: argparse.Namespace, seed: int) -> None:
    torch.set_num_threads(1)
    stock = load_stock(options.folder)
    for source in dict.fromkeys(SOURCES[pool] for pool in options.names):
        pools = [pool for pool in options.names if SOURCES[pool] is source]
        detector = _latest(options, source.detector) if source.detector else None
        fill_pools(
            pools, options.folder / options.pools, stock, detector, options.scenes // options.cores, seed
        )


def _render(options: argparse.Namespace) -> None:
    if not (options.folder / "stock.zip").exists():
        from training.fetch import fetch  # A machine that is handed the stock needs none of its libraries.

        fetch(options.folder)
    shares = [(options, 1000 * options.seed + core) for core in range(options.cores)]
    with multiprocessing.get_context("fork").Pool(options.cores) as workers:
        workers.starmap(_render_share, shares)


def _train(options: argparse.Namespace) -> None:
    schedule = Schedule(
        options.showings,
        options.rate,
        options.seed,
        options.freeze_norms,
        options.teacher_weight,
        options.minutes,
    )
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    streams, learners = _streams(options) if options.stream else {}, []
    pools = {name: streams.get(RECIPES[name].pool) or _pool(options, name) for name in options.names}
    for name, pool in pools.items():
        net = RECIPES[name].architecture() if options.afresh else _latest(options, name)
        teacher = OnnxNet(options.teacher / f"{name}.onnx") if options.teacher else None
        learners.append(Learner(net, RECIPES[name], pool, schedule, teacher, _checkpoint(options, name)))
    train(learners, schedule, list(streams.values()))
    for name, stream in streams.items():
        print(f"{name}: {stream.taken} examples")
    for name, pool in pools.items():
        _write(options, name, pool)


def _streams(options: argparse.Namespace) -> dict[str, Stream]:
    names = {RECIPES[name].pool for name in options.names}
    room_bytes = options.stream * 10**9 // len(names)
    return {name: Stream(options.folder / options.pools / name, room_bytes, best_device()) for name in names}


def _export(options: argparse.Namespace) -> None:
    for name in options.names:
        _write(options, name, _pool(options, name))


def _write(options: argparse.Namespace, name: str, pool: Pool | Stream) -> None:
    torch.manual_seed(0)
    batches = itertools.islice(pool.shuffled(RECIPES[name].batch, 0), _RANGE_BATCHES)
    samples = [RECIPES[name].task(batch).inputs.cpu() for batch in batches]
    export(_latest(options, name), samples, options.folder / "nets" / f"{name}.onnx")


def _evaluate(options: argparse.Namespace) -> None:
    for name in options.names:
        net = OnnxNet((options.nets or options.folder / "nets") / f"{name}.onnx")
        print(name, *evaluate(net, RECIPES[name], _pool(options, name), options.showings), sep="\n")


def _recover(options: argparse.Namespace) -> None:
    for name in options.names:
        net = RECIPES[name].architecture()
        checkpoints.recover(net, options.nets / f"{name}.onnx")
        checkpoints.save(net, _checkpoint(options, name))


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    commands = parser.add_subparsers(required=True)
    parsers = {}
    for run, purpose in (
        (_render, "add rendered examples to pools"),
        (_train, "train nets, and write them to FOLDER/nets"),
        (_export, "write nets to FOLDER/nets without training"),
        (_evaluate, "measure ONNX nets on a pool"),
        (_recover, "make trainable weights from ONNX nets"),
    ):
        command = parsers[run] = commands.add_parser(run.__name__.lstrip("_"), help=purpose)
        command.set_defaults(run=run)
        command.add_argument("names", nargs="+", choices=SOURCES if run is _render else RECIPES)
        command.add_argument("--folder", type=Path, default=Path("build/training"), help="holds all the work")
        command.add_argument("--pools", default="pools", help="which set of pools in the folder")
        command.add_argument("--cores", type=_positive, default=1)
    for run in (_render, _train):
        parsers[run].add_argument("--seed", type=_positive, default=1)
    parsers[_render].add_argument("--scenes", type=_positive, default=10_000)
    parsers[_train].add_argument("--showings", type=_positive, default=100_000, help="for each net")
    parsers[_train].add_argument("--minutes", type=float, help="train for this long, in place of --showings")
    parsers[_train].add_argument(
        "--stream",
        type=_positive,
        metavar="GB",
        help="move the pools into so much memory as they are rendered",
    )
    parsers[_train].add_argument("--rate", type=float, default=7e-4, help="the highest learning rate")
    parsers[_train].add_argument("--teacher", type=Path, help="a folder of ONNX nets to stay close to")
    parsers[_train].add_argument("--teacher-weight", type=float, default=1, help="how close")
    parsers[_train].add_argument("--freeze-norms", action="store_true", help="fix batch norm's statistics")
    parsers[_train].add_argument("--afresh", action="store_true", help="start from random weights")
    parsers[_evaluate].add_argument("--showings", type=_positive, default=10_000)
    parsers[_evaluate].add_argument(
        "--nets", type=Path, help="a folder of ONNX nets; FOLDER/nets unless given"
    )
    parsers[_recover].add_argument("--nets", type=Path, required=True, help="a folder of ONNX nets")
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    cv2.setNumThreads(0)
    torch.set_num_threads(options.cores)
    try:
        options.run(options)
    except (FileNotFoundError, ValueError) as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
