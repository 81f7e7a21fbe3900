"""The screen's speed, each figure beside its floor: python -m tests.benchmarks.screen

Frames are timed in this thread's CPU time, on SDL's dummy driver, so they leave out the display's own copy.
"""

import os
import statistics
import threading
import time
from dataclasses import replace
from functools import partial

from kiosk.screen.screen import Screen
from kiosk.screen.window import Window
from tests.screen import samples

FULL_HD = (1920, 1080)
ROUNDS = 40
STILL_SECONDS = 5


def milliseconds(job):
    began = time.thread_time()
    job()
    return (time.thread_time() - began) * 1000


def percentile_99(times):
    return statistics.quantiles(times, n=100)[-1]


def new_deal(number):
    return samples.full_table(number // 2, turned=number % 2 == 1)


def new_exchange(number):
    sides = tuple(
        replace(side, dice=tuple(replace(die, face=(die.face + number) % 6 + 1) for die in side.dice))
        for side in samples.COMBAT.sides
    )
    return replace(samples.VIEWS["combat"], scene=replace(samples.COMBAT, number=number, sides=sides))


def new_showdown(number):
    first, second = (
        " ".join(samples.DECK[(number * 5 + seat + card * 7) % 52] for card in range(5)) for seat in (0, 3)
    )
    hands = (samples.hand("Vera", first), samples.hand("Bo", second))
    return replace(samples.VIEWS["showdown"], scene=replace(samples.SHOWDOWN, number=number, hands=hands))


def frames(name, view_for):
    table, clock = samples.FakeTable(view_for(0)), samples.Clock()
    screen = Screen(table, FULL_HD, clock)
    screen.draw(settled=True)
    plain, picture = screen.surface.copy(), screen.surface.copy()
    floors, firsts, animated = [], [], []
    for number in range(1, ROUNDS):
        table.show(view_for(number))
        firsts.append(milliseconds(screen.draw))
        while screen.moving:
            clock.now += 1 / 60
            animated.append(milliseconds(screen.draw))
        floors += [milliseconds(lambda: (plain.fill("grey"), plain.blit(picture))) for _ in range(10)]
    floor, slow = statistics.median(floors), percentile_99(animated)
    print(
        f"{name:<22} animated frame {statistics.median(animated):.2f} ms, 99th percentile {slow:.2f} ms: "
        f"{slow / floor:.1f} times a fill and blit ({floor:.2f} ms). "
        f"A new view's first frame {statistics.median(firsts):.1f} ms, at worst {max(firsts):.1f} ms"
    )


def first_frames():
    times = {
        name: milliseconds(
            partial(Screen(samples.FakeTable(view), FULL_HD, samples.Clock()).draw, settled=True)
        )
        for name, view in samples.VIEWS.items()
    }
    slowest = max(times, key=times.get)
    print(
        f"{'A page never seen':<22} median {statistics.median(times.values()):.0f} ms, "
        f"at worst {times[slowest]:.0f} ms ({slowest})"
    )


def still_screen():
    with Window(samples.FakeTable(samples.VIEWS["combat"]), size=FULL_HD) as window:
        window.step()
        window.screen.draw(settled=True)
        threading.Timer(STILL_SECONDS, window.close).start()
        busy = milliseconds(lambda: window.run(lambda: None))
    print(f"{'A still screen':<22} {busy / STILL_SECONDS / 10:.2f}% of a core")


def main():
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    first_frames()
    frames("Combat, 7 dice", new_exchange)
    frames("8 sides of 40 dice", samples.busiest)
    frames("2 hands of 5 cards", new_showdown)
    frames("8 hands of 5 cards", new_deal)
    still_screen()


if __name__ == "__main__":
    main()
