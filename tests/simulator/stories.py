"""Plays the story that a seed stands for: several exchanges or Conflicts in a row on one kiosk."""

import tempfile
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.simulator import art, card_stories, dice_stories, mishaps
from tests.simulator.judge import LEAK, WRONG
from tests.simulator.stage import Setup

GAMES = {
    "dice": (dice_stories.DiceStory, dice_stories.MISHAPS, 10),
    "cards": (card_stories.CardStory, card_stories.MISHAPS, 5),
}
"""Each game's story, its mishaps, and how many rounds a story has."""
MISHAPS = tuple(dict.fromkeys(dice_stories.MISHAPS + card_stories.MISHAPS))
NO_TAP, ASKED, WAITED, MISSED, CRASH = "no tap", "asked", "waited", "missed", "crash"
RESULTS = (NO_TAP, ASKED, WAITED, MISSED, WRONG, LEAK, CRASH)

FRAME_RATES = (5, 6, 8, 10, 10, 12, 15, 15, 20, 30)
CAMERAS = {  # The picture's size, and how many units of table it spans.
    "dice": [
        ((640, 480), 1100),
        ((640, 480), 1200),
        ((960, 540), 1300),
        ((960, 540), 1550),
        ((1280, 720), 1500),
    ],
    "cards": [((800, 600), 1120), ((960, 540), 1280), ((960, 540), 1400), ((1280, 720), 1560)],
}


@dataclass(frozen=True)
class Options:
    game: str | None = None
    only: tuple = ()
    """Give every round one of these mishaps, and no other. "plain" stands for none."""
    without: tuple = ()
    at_once: int | None = None
    """Draw this many mishaps for every round. Most wrong scores need two."""
    fps: float | None = None
    most_sides: int = 5
    cut_outs: bool = False
    slowdown: float = 0
    rounds: int | None = None


@dataclass
class Round:
    """One exchange or Conflict, and how the kiosk dealt with it."""

    seed: int
    number: int
    game: str
    form: str = ""
    mishaps: list = field(default_factory=list)
    faults: list = field(default_factory=list)
    crash: str = ""
    taps: int = 0
    asked: bool = False
    """A question was left for the players to answer."""
    questions: int = 0
    """How many were shown, including those that went away by themselves."""
    met_silence: bool = False
    helped: bool = False
    """The players had to throw again or tidy the tray."""
    scored_at: float | None = None
    rested_at: float | None = None
    frames: int = 0
    drawing_seconds: float = 0
    kiosk_seconds: float = 0
    log: list = field(default_factory=list)

    @property
    def result(self):
        for kind in (WRONG, LEAK):
            if any(fault.kind == kind for fault in self.faults):
                return kind
        if self.crash:
            return CRASH
        if self.met_silence and not self.mishaps:
            return MISSED
        if self.scored_at and not (self.taps or self.helped):
            return NO_TAP
        return ASKED if self.asked or (self.questions and not self.met_silence) else WAITED

    @property
    def delay(self):
        """Seconds from rest to the score, in plain play that needed no tap."""
        timed = self.result == NO_TAP and not self.mishaps and self.rested_at
        return max(0, self.scored_at - self.rested_at) if timed else None


def cast(seed, options):
    """Return the game and the Setup of a seed's story."""
    random = Random(f"setup {seed}")
    games = [game for game, (_, known, _) in GAMES.items() if set(options.only) & {*known, "plain"}]
    game = options.game or (games[0] if len(games) == 1 else list(GAMES)[seed % 2])
    (size, width_units), fps = random.choice(CAMERAS[game]), random.choice(FRAME_RATES)
    surface = random.choice(list(art.SURFACES))
    return game, Setup(
        fps=options.fps or fps,
        size=size,
        width_units=width_units,
        surface="photo" if options.cut_outs else surface,
        noise=random.choice([1, 2, 2, 4]),
        shutter_seconds=random.choice([1 / 200, 1 / 100, 1 / 50]),
        cut_outs=options.cut_outs,
        slowdown=options.slowdown,
    )


def _wanted(random, known, options):
    if options.only:
        return [random.choice([name for name in options.only if name in (*known, "plain")] or ["plain"])]
    allowed = [name for name in known if name not in options.without]
    # A game's own mishaps often cannot happen, for want of a discard or a leftover, so they are drawn more.
    weights = [1 if name in mishaps.ALL else 2 for name in allowed]
    count = options.at_once or random.choices([0, 1, 2, 3], (45, 32, 16, 7))[0]
    return random.choices(allowed, weights, k=count)


def play(seed, options=None, on_frame=lambda stage, number: None):
    """Play a seed's story, and return its Rounds. A crash ends it, and is reported as its last."""
    options = options or Options()
    game, setup = cast(seed, options)
    make_story, known, length = GAMES[game]
    random, rounds = Random(f"mishaps {seed}"), []
    with tempfile.TemporaryDirectory() as folder:
        story = make_story(Path(folder), setup, seed, options.most_sides)
        with story.stage as stage:
            stage.on_frame = lambda: on_frame(stage, len(rounds))
            while len(rounds) < (options.rounds or length) and not (rounds and rounds[-1].crash):
                rounds.append(Round(seed, len(rounds) + 1, game))
                _play_round(story, rounds[-1], _wanted(random, known, options))
    return rounds


def _play_round(story, outcome, wanted):
    stage, judge = story.stage, story.stage.judge
    stage.log, judge.faults, judge.questions = outcome.log, outcome.faults, 0
    stage.frames = stage.drawing_seconds = stage.kiosk_seconds = 0
    try:
        story.play(outcome, wanted)
    except Exception:  # One story's crash must not lose a long run's results.
        outcome.crash = traceback.format_exc()
    outcome.scored_at, outcome.questions, outcome.frames = judge.scored_at, judge.questions, stage.frames
    outcome.drawing_seconds, outcome.kiosk_seconds = stage.drawing_seconds, stage.kiosk_seconds


def transcript(outcome):
    """What was done and what the table showed, line by line."""
    title = f"seed {outcome.seed}, round {outcome.number}: {outcome.form}"
    lines = [f"== {title}, {', '.join(outcome.mishaps) or 'plain'}: {outcome.result}"]
    lines += [f"{moment:7.2f}  {text}" for moment, text in outcome.log]
    return "\n".join([*lines, outcome.crash]).rstrip()
