"""Hunts for wrong scores and leaks in simulated play: python -m tests.benchmarks.simulation --help

A story is several rounds (exchanges or Conflicts) on one kiosk. The exit status is 1 if any went wrong.
"""

import argparse
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from functools import partial
from statistics import median

import cv2
import numpy as np

from tests.simulator import art, stories
from tests.simulator.stories import CRASH, LEAK, MISSED, NO_TAP, RESULTS, WRONG, Options

SHEET_FRAMES, SHEET_COLUMNS, THUMBNAIL_PIXELS = 48, 6, 320


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--stories", type=int, default=10, help="how many to play: about 7.5 rounds each")
    add("--seed", type=int, default=0, help="the first story's")
    add("--game", choices=stories.GAMES)
    add("--only", nargs="+", default=(), choices=["plain", *stories.MISHAPS], metavar="MISHAP")
    add("--without", nargs="+", default=(), choices=stories.MISHAPS, metavar="MISHAP")
    add("--at-once", type=int, metavar="N", help="mishaps to draw for every round; otherwise 0 to 3")
    add("--fps", type=float, help="otherwise each story has its own, from 5 to 30")
    add("--most-sides", type=int, default=5, choices=range(2, 6), help="hands or pools on the tray at once")
    add("--rounds", type=int, help="stop each story after this many")
    add("--cut-outs", action="store_true", help="use the photos of real pieces in ../shared/cases")
    add("--slowdown", type=float, default=0, help="charge the kiosk's CPU time, times this, to the clock")
    add("--workers", type=int, default=1)
    add("--replay", type=int, metavar="SEED", help="print one story; repeat the options of the run")
    add("--sheet", metavar="PICTURE", help="with --replay, save a contact sheet of its last round")
    add("--between", type=float, nargs=2, default=(0, np.inf), metavar="SECONDS", help="of the sheet")
    parser.epilog = f"Mishaps: {', '.join(stories.MISHAPS)}."
    chosen = parser.parse_args()
    if chosen.cut_outs and not art.CUT_OUTS.is_dir():
        parser.error(f"--cut-outs needs {art.CUT_OUTS}")
    return chosen


def replay(seed, options, sheet, between):
    thumbnails = defaultdict(list)

    def keep(stage, number):
        if sheet and between[0] <= stage.now <= between[1]:
            scale = THUMBNAIL_PIXELS / stage.camera.size[0]
            small = cv2.resize(stage.camera.frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            cv2.putText(small, f"{stage.now:.2f}", (4, 14), cv2.FONT_HERSHEY_PLAIN, 1, (0, 255, 255))
            thumbnails[number].append(small)

    print(*stories.cast(seed, options))
    rounds = stories.play(seed, options, keep)
    print(*map(stories.transcript, rounds), sep="\n")
    if thumbnails:
        frames = thumbnails[max(thumbnails)]
        picked = [frames[int(at)] for at in np.linspace(0, len(frames) - 1, min(SHEET_FRAMES, len(frames)))]
        picked += [np.zeros_like(picked[0])] * (-len(picked) % SHEET_COLUMNS)
        rows = [np.hstack(picked[at : at + SHEET_COLUMNS]) for at in range(0, len(picked), SHEET_COLUMNS)]
        cv2.imwrite(sheet, np.vstack(rows))
    return rounds


def hunt(seeds, options, workers):
    """Play the stories, naming each round that goes wrong as soon as its story ends."""
    rounds = []
    with ProcessPoolExecutor(workers, initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        for story in (pool.map if workers > 1 else map)(partial(stories.play, options=options), seeds):
            rounds += story
            for one in story:
                if one.result in (WRONG, LEAK, CRASH, MISSED) or not (one.mishaps or one.result == NO_TAP):
                    why = one.faults[0].text if one.faults else one.crash.strip().rpartition("\n")[2]
                    what = ", ".join([one.form, *one.mishaps])
                    print(
                        f"{one.result}: --replay {one.seed} --rounds {one.number} ({what}) {why}", flush=True
                    )
    return rounds


def report(rounds, slowdown):
    rows = defaultdict(Counter)
    for one in rounds:
        for name in [*(one.mishaps or ["(plain)"]), "(all)"]:
            rows[one.game, name][one.result] += 1
    print(f"\n| Game | Mishap | Rounds | {' | '.join(RESULTS)} |\n{'|---' * (3 + len(RESULTS))}|")
    for (game, name), results in sorted(rows.items()):
        counts = " | ".join(str(results[result] or "") for result in RESULTS)
        print(f"| {game} | {name} | {results.total()} | {counts} |")
    totals = Counter(one.result for one in rounds)
    leaks = sum(any(fault.kind == LEAK for fault in one.faults) for one in rounds)
    print(f"\nOf {len(rounds)} rounds, {totals[WRONG]} had a wrong score and {leaks} a leak.")
    if plain := [one for one in rounds if not one.mishaps]:
        untouched = [one for one in plain if one.result == NO_TAP]
        print(
            f"Plain play scored with no tap: {len(untouched)} of {len(plain)},"
            f" {len(untouched) / len(plain):.1%}."
            f" In {sum(bool(one.questions) for one in untouched)} of those a question came and went."
        )
    for game in stories.GAMES:
        if delays := [one.delay for one in rounds if one.game == game and one.delay is not None]:
            print(
                f"From rest to the score, {game}, with CPU time counted {slowdown:g} times:"
                f" median {median(delays):.2f} s, longest {max(delays):.2f} s, of {len(delays)}."
            )
    frames = sum(one.frames for one in rounds)
    drawing, kiosk = sum(one.drawing_seconds for one in rounds), sum(one.kiosk_seconds for one in rounds)
    print(
        f"{frames} frames, at {1000 * drawing / frames:.1f} ms of CPU each to draw"
        f" and {1000 * kiosk / frames:.1f} ms for the kiosk."
    )


def main():
    chosen = arguments()
    options = Options(**{one.name: getattr(chosen, one.name) for one in fields(Options)})
    cv2.setNumThreads(1)
    if chosen.replay is not None:
        rounds = replay(chosen.replay, options, chosen.sheet, chosen.between)
    else:
        rounds = hunt(range(chosen.seed, chosen.seed + chosen.stories), options, chosen.workers)
        report(rounds, options.slowdown)
    return any(one.result in (WRONG, LEAK, CRASH) for one in rounds)


if __name__ == "__main__":
    sys.exit(main())
