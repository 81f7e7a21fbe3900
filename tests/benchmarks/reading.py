"""The reader on real photos, beside the baseline: python -m tests.benchmarks.reading [PART...]

The parts are photos, altered, staged, strangers and teaching. Times are CPU time on one thread, without
decoding, each reader taking each picture in turn.
"""

import json
import runpy
import sys
import tempfile
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import cv2

from kiosk.vision.detect.reader import Reader
from kiosk.vision.lessons.store import Lessons
from kiosk_drivers.camera.painted.felt import paint
from tests.vision.detect import scenes
from tests.vision.detect.alterations import ALTERATIONS, close_up

SHARED = Path(__file__).parents[3] / "shared"
KINDS = ("cards", "dice")
STAGED_SCENES = 120
reader_of = cache(Reader)


class Result(NamedTuple):
    label: dict
    exact: bool
    sure: bool
    ms: float
    backs: int = 0


def labels(folder):
    """Each has its `path`, its `source`, and whether it is `unusual`."""
    for listing in sorted((SHARED / "photos" / folder).glob("*.jsonl"), reverse=True):
        for label in map(json.loads, listing.read_text().splitlines()):
            source = label["image"].partition("/")[0]
            yield label | {
                "path": listing.parent / label["image"],
                "source": source,
                "unusual": listing.stem == "harder",
            }


def photos(folder):
    return ((label, cv2.imread(str(label["path"]))) for label in labels(folder))


def halves(kind):
    """The sources by turns, in alphabetical order. A threshold that helps only one half is overfitted."""
    sources = sorted({label["source"] for label in labels(kind)})
    return {"Odd sources": sources[::2], "Even sources": sources[1::2]}


def is_exact(values, truth):
    return sorted(map(str, values)) == sorted(map(str, truth))


def timed(read, *arguments):
    start = time.thread_time()
    return read(*arguments), (time.thread_time() - start) * 1000


def measured(kind, label, picture, size=None):
    reading, ms = timed(reader_of(kind).read, picture, size)
    cubes = all(seen.sides in (None, 6) for seen in reading.objects if seen.value)
    return reading, Result(
        label, cubes and is_exact(reading.faces, label[kind]), reading.sure, ms, reading.backs
    )


def table(title, rows):
    """Emblem dice count only toward sure but wrong and time: untaught, the right answer is "unsure"."""
    print(f"\n| {title} | Pictures | Exact | Sure | Sure but wrong | Mean ms |\n" + "|---" * 6 + "|")
    for name, results in rows.items():
        plain = [result for result in results if not result.label.get("symbol_face")] or results
        exact, sure = mean(result.exact for result in plain), mean(result.sure for result in plain)
        wrong, ms = (
            sum(result.sure and not result.exact for result in results),
            mean(result.ms for result in results),
        )
        print(f"| {name} | {len(plain)} | {exact:.1%} | {sure:.1%} | {wrong} | {ms:.1f} |", flush=True)


def report_photos():
    for kind in KINDS:
        baseline = runpy.run_path(str(SHARED / "baseline" / "read.py"))["Reader"](kind)
        ours, theirs, sized, sources = [], [], [], defaultdict(list)
        for label, picture in photos(kind):
            reading, result = measured(kind, label, picture)
            ours.append(result)
            sources[label["source"]].append(result)
            (values, sure), ms = timed(baseline.read, picture)
            theirs.append(Result(label, is_exact(values, label[kind]), sure, ms))
            if reading.objects:
                sized.append(measured(kind, label, picture, median(seen.size for seen in reading.objects))[1])
        table(f"{kind.title()} by source", sources)
        rows = {"All": ours}
        rows |= {
            name: [result for source in half for result in sources[source]]
            for name, half in halves(kind).items()
        }
        rows["Ordinary"] = [result for result in ours if not result.label["unusual"]]
        rows["Unusual"] = [result for result in ours if result.label["unusual"]]
        table(kind.title(), rows | {"With the size known": sized, "Baseline": theirs})
        for average in (mean, median):
            mine, other = (average(result.ms for result in results) for results in (ours, theirs))
            print(f"By the {average.__name__}, {mine:.1f} ms: {other / mine:.2f} times the baseline's speed")
        if kind == "cards":
            report_backs(ours)


def report_backs(results):
    counted = [result for result in results if result.label.get("backs")]
    wrong = [result for result in results if result.label.get("backs") not in (None, result.backs)]
    print(
        f"Backs: the count is exact in {sum(result not in wrong for result in counted)} of {len(counted)} "
        f"pictures that have any, and wrong but sure in {sum(result.sure for result in wrong)} of all"
    )


def report_altered():
    """Each photo is altered in two of the ways, by turns. Every third also gives a close-up of one piece."""
    for kind in KINDS:
        rows, ways = defaultdict(list), ALTERATIONS[kind]
        for number, (label, picture) in enumerate(photos(kind)):
            for alter in (ways[number % len(ways)], ways[(number + 3) % len(ways)]):
                rows[alter.__name__.title()].append(measured(kind, label, alter(picture))[1])
            if number % 3 == 0:
                rows["One piece filling the picture"] += _close_ups(kind, label, picture, number // 3)
        table(f"{kind.title()}, altered", rows)


def _close_ups(kind, label, picture, turn):
    """One result for a piece that lies alone, if the whole photo was read exactly; else none."""
    reading, result = measured(kind, label, picture)
    room = {"cards": (1.02, 1.15, 1.5), "dice": (1.35, 1.8, 2.6)}[kind][turn % 3]
    for seen in reading.objects if result.exact and result.sure else ():
        gaps = (
            abs(complex(seen.x - other.x, seen.y - other.y)) for other in reading.objects if other is not seen
        )
        crop = close_up(picture, seen, room)
        if crop is not None and seen.value != "BACK" and all(gap > (room + 1) * seen.size for gap in gaps):
            return [measured(kind, {kind: [seen.value]}, crop)[1]]
    return []


def report_staged():
    """Here a reading is exact only if its backs are counted too."""
    stage = runpy.run_path(str(SHARED / "cases" / "stage.py"))

    def cut_outs(pieces):
        picture = stage["picture"]("table")[: stage["HEIGHT"], : stage["WIDTH"]].copy()
        for piece in pieces:
            stage["paste"](picture, stage["Piece"](piece.face, piece.x, piece.y, piece.degrees))
        return picture

    rows = defaultdict(list)
    for layout in (
        scenes.hand,
        scenes.neat_row,
        scenes.overlapping_backs,
        scenes.sliver,
        scenes.sliver_in_a_row,
    ):
        for name, draw in (("painted", paint), ("cut-outs", cut_outs)):
            for pieces in map(layout, range(STAGED_SCENES)):
                reading, ms = timed(reader_of("cards").read, draw(pieces), scenes.WIDTH)
                result = Result({}, scenes.is_exact(reading, pieces), reading.sure, ms)
                rows[f"{layout.__name__.replace('_', ' ').capitalize()}, {name}"].append(result)
    table("Staged cards", rows)


def report_strangers():
    """Pictures of something else than is asked for."""
    print()
    for kind, folder in (("dice", "cards"), ("cards", "dice")):
        pictures = taken = passed = 0
        for _, picture in photos(folder):
            reading = reader_of(kind).read(picture)
            pictures += 1
            taken += any(seen.sure for seen in reading.objects)
            passed += reading.sure and not reading.objects
        print(
            f"{folder} read as {kind}: of {pictures}, {taken} with a false sure piece, {passed} "
            "sure of nothing"
        )


def report_teaching():
    """Teach one emblem from the first picture that has any, and read the others."""
    emblems = [
        (label, cv2.imread(str(label["path"]))) for label in labels("dice") if label.get("symbol_face")
    ]
    (label, picture), *rest = emblems
    with tempfile.TemporaryDirectory() as folder:
        lessons = Lessons(Path(folder))
        reader = Reader("dice", lessons)
        emblem = next(seen for seen in reader.read(picture).objects if seen.value is None)
        lessons.teach("dice", picture, emblem, str(label["symbol_face"]))
        readings = [(reader.read(picture), label) for label, picture in rest]
    exact = [is_exact(reading.faces, label["dice"]) for reading, label in readings]
    sure = [reading.sure for reading, _ in readings]
    print(
        f"\nEmblem dice after one lesson: {sum(exact)} of {len(rest)} pictures exact, {sum(sure)} sure, "
        f"{sum(told and not right for told, right in zip(sure, exact, strict=True))} sure but wrong"
    )


PARTS = {
    "photos": report_photos,
    "altered": report_altered,
    "staged": report_staged,
    "strangers": report_strangers,
    "teaching": report_teaching,
}


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part called {', '.join(sorted(unknown))}. The parts are {', '.join(PARTS)}.")
    if not (SHARED / "photos").is_dir():
        print(f"Skipped, as {SHARED / 'photos'} is not there.")
        return
    for name in names or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
