"""Which of the tracker's thresholds a drawn scene pins: python -m tests.benchmarks.thresholds [NAME ...]

Each number is halved, and the quick tests that read it are run until one fails. Then it is doubled.
"""

import argparse
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import cv2
import pytest
from _pytest.runner import runtestprotocol

from kiosk.vision.track import thresholds

FOLDER = Path(__file__).parents[1] / "vision" / "track"
QUICK = [path for path in sorted(FOLDER.glob("test_*.py")) if "track.scenes" in path.read_text("utf-8")]
FACTORS = {"halved": 1 / 2, "doubled": 2}


class Number(NamedTuple):
    """A threshold, one member of a pair, or one field of a scale."""

    name: str
    member: int | None = None
    kind: str | None = None

    def __str__(self):
        if self.kind:
            return f"{self.kind}.{self.name}"
        return self.name if self.member is None else f"{self.name}[{self.member}]"

    def times(self, factor):
        """Return a context in which it is so many times as large. A count stays a count, of at least one."""

        def changed(value):
            return max(1, int(value * factor)) if isinstance(value, int) else value * factor

        if self.kind:
            scale = thresholds.SCALES[self.kind]
            scale = scale._replace(**{self.name: changed(getattr(scale, self.name))})
            return mock.patch.dict(thresholds.SCALES, {self.kind: scale})
        value = getattr(thresholds, self.name)
        if self.member is None:
            return mock.patch.object(thresholds, self.name, changed(value))
        pair = tuple(changed(one) if place == self.member else one for place, one in enumerate(value))
        return mock.patch.object(thresholds, self.name, pair)


def numbers():
    for name, value in vars(thresholds).copy().items():
        if name.isupper() and isinstance(value, tuple):
            yield from (Number(name, member) for member in range(len(value)))
        elif name.isupper() and isinstance(value, int | float):
            yield Number(name)
    for kind, scale in thresholds.SCALES.items():
        for name, value in scale._asdict().items():
            if value and not isinstance(value, bool):
                yield Number(name, kind=kind)


@contextmanager
def noting_reads():
    """Yield a set that fills with the name, and any kind, of each threshold that is read."""
    read, module = set(), type(thresholds)

    class Module(module):
        def __getattribute__(self, name):
            read.add((name, None))
            return super().__getattribute__(name)

    class Scale(thresholds.Scale):
        def __getattribute__(self, name):
            read.add((name, kinds[id(self)]))
            return super().__getattribute__(name)

    scales = {kind: Scale(*scale) for kind, scale in thresholds.SCALES.items()}
    kinds = {id(scale): kind for kind, scale in scales.items()}
    thresholds.__class__ = Module
    try:
        with mock.patch.dict(thresholds.SCALES, scales):
            yield read
    finally:
        thresholds.__class__ = module


def passes(test):
    return not any(report.failed for report in runtestprotocol(test, log=False))


class Mutations:
    """A pytest plugin that takes over the run, so that every change is tried in one process."""

    def __init__(self, chosen):
        self._chosen, self.broken = chosen, {}

    def pytest_runtestloop(self, session):
        seconds, reads = {}, {}
        for test in session.items:
            with noting_reads() as reads[test]:
                began = time.process_time()
                if not passes(test):
                    pytest.exit(f"{test.nodeid} fails with no threshold changed.", 1)
                seconds[test] = time.process_time() - began
        print(f"{len(seconds)} tests take {sum(seconds.values()):.0f} s.\n")
        print("| Threshold | Halved, it breaks | Doubled, it breaks |\n|---|---|---|")
        quickest_first = sorted(seconds, key=seconds.get)
        for number in self._chosen:
            tests = [test for test in quickest_first if (number.name, number.kind) in reads[test]]
            broken = self.broken[number] = {}
            for way, factor in FACTORS.items():
                with number.times(factor):
                    broken[way] = next((test.name for test in tests if not passes(test)), None)
            print(f"| {number} | {' | '.join(name or 'nothing' for name in broken.values())} |", flush=True)
        return True


def report(title, broken):
    ways = Counter(tuple(bool(by[way]) for way in FACTORS) for by in broken.values())
    print(
        f"\nOf {len(broken)} {title}, {ways[True, True] + ways[True, False]} break a test when halved,"
        f" {ways[False, True]} only when doubled, and {ways[False, False]} neither way."
        f" {ways[True, True]} break one both ways."
    )
    if loose := [str(number) for number, by in broken.items() if not any(by.values())]:
        print(f"Not pinned: {', '.join(loose)}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these thresholds, such as HOVER_SIZES or hand_area")
    names = parser.parse_args().names
    if unknown := set(names) - {number.name for number in numbers()}:
        parser.error(f"There is no threshold called {', '.join(sorted(unknown))}.")
    cv2.setNumThreads(1)
    mutations = Mutations([number for number in numbers() if number.name in names or not names])
    options = ["--quiet", "--capture=no", "--tb=no", "--assert=plain", "--no-summary"]
    if failed := pytest.main([*options, *map(str, QUICK)], [mutations]):
        return failed
    for title, of_a_scale in (("thresholds", False), ("numbers in SCALES", True)):
        if some := {number: by for number, by in mutations.broken.items() if bool(number.kind) == of_a_scale}:
            report(title, some)
    return 0


if __name__ == "__main__":
    sys.exit(main())
