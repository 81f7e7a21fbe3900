"""Other people's clips, played to the table as its camera. They skip without the photos."""

import re
import sqlite3
import time
from contextlib import closing

import pytest

from kiosk.rig import Rig
from kiosk.vision.detect.reader import Reader
from kiosk.vision.track.tracker import Tracker
from kiosk_drivers.camera.clip import ClipCamera
from kiosk_drivers.camera.painted.tray import PaintedTray
from tests import clips
from tests.running import running_kiosk

CLIP_SECONDS = 12


def results(photos, video):
    label = next(label for label in clips.labels(photos) if label["video"] == video)
    return [sorted(result[label["kind"]]) for result in label["settled"]]


def entries(data_dir):
    (campaign,) = data_dir.glob("campaigns/*.kiosk")
    with closing(sqlite3.connect(f"file:{campaign}?mode=ro", uri=True)) as file:
        return file.execute("select count(*) from log").fetchone()[0]


@pytest.mark.parametrize("video", ["test5black.mp4", "test10es.mp4"])
def test_kiosk_run_scores_a_check_from_a_clip(photos, tmp_path, video):
    data = tmp_path / "data"
    with Rig(data, camera=PaintedTray()) as rig:
        rig.tap("Play Risus", "Pip", "Acrobat", "Professional")
    before = entries(data)
    with running_kiosk(data, "--camera", photos / "clips" / video):
        give_up = time.monotonic() + 60
        while entries(data) == before and time.monotonic() < give_up:
            time.sleep(0.1)
    with Rig(data) as rig:
        rig.tap("Menu", "History")
        throws = re.findall(r"Pip threw ([\d ]+) for \d+ \(camera\)", " ".join(rig.view.scene.lines))
    assert [sorted(map(int, throw.split())) for throw in throws] == results(photos, video)


@pytest.mark.parametrize("still_frames", [6, 15, 27, 38])
@pytest.mark.parametrize("video", ["test5black.mp4", "test6big.mp4"])
def test_a_throw_is_counted_however_long_the_table_was_still_before_it(photos, video, still_frames):
    tracker, frames = Tracker(Reader("dice")), [frame for *_, frame in clips.frames(photos / "clips" / video)]
    shown = enumerate(frames[:1] * still_frames + frames)
    told = [
        (one.arrival, sorted(map(int, one.reading.faces)))
        for at, frame in shown
        if (one := tracker.see(frame, at / 30))
    ]
    assert told == [("thrown", faces) for faces in results(photos, video)]


@pytest.mark.parametrize("every", [5, 6])
def test_a_card_that_lies_at_the_edge_for_under_a_second_is_read_between_slow_frames(photos, every):
    tracker = Tracker(Reader("cards"))
    frames = clips.frames(photos / "clips" / "baccarat-1.mp4", every)
    told = [sorted(one.reading.faces) for _, now, frame in frames if (one := tracker.see(frame, now))]
    assert results(photos, "baccarat-1.mp4")[-1] in told


@pytest.mark.parametrize("video", ["baccarat-1.mp4", "baccarat-3.mp4"])
def test_a_dealer_s_cards_all_reach_the_table(photos, make_rig, video):
    rig = make_rig(camera=ClipCamera(photos / "clips" / video))
    rig.tap("Play Criminal Element", "Vera", "Nerve", "Moss", "Driving")
    rig.wait(CLIP_SECONDS)
    assert sorted(f"{rig.cards('Vera')} {rig.cards('Moss')}".split()) == results(photos, video)[-1]
