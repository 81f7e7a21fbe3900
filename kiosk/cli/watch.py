"""`kiosk watch`: the live pipeline, on a camera, a recording or a serial card reader."""

import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kiosk.cli.options import AsJson, Config, DataDir
from kiosk.cli.readings import What, fields, in_words, report, settings_from, taught_reader
from kiosk.cli.score import Score, hands, rule_for
from kiosk.engine.groups import ScoreRule
from kiosk.vision.reading import Kind

if TYPE_CHECKING:
    from kiosk.settings import Settings

_SOURCES = 'A camera ("auto", "ribbon", 0 or /dev/video0), a clip, a folder of pictures or a serial port.'
_DOUBTS = {
    "unseen": " (not seen to land)",
    "partial": " (a hand came before all were read)",
    "shaken": " (tossed, or only knocked)",
    "slid": " (slid, with no tumble seen)",
}


def watch(
    kind: What,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help=_SOURCES)],
    score: Score = None,
    config: Config = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Print each throw, or change of cards, as it settles."""
    from kiosk_drivers.shuffler.ports import is_serial_port

    if not source:
        raise typer.BadParameter("SOURCE is empty.")
    rule, settings = rule_for(kind, score), settings_from(config, data_dir)
    if not is_serial_port(source):
        _watch_camera(kind, source, settings, rule, as_json)
    elif rule:
        raise typer.BadParameter(f"{source} is a serial port, which cannot tell what cards lie together.")
    elif kind == "cards":
        _listen(source, settings, as_json)
    else:
        raise typer.BadParameter(f"{source} is a serial port, which reports cards but not dice.")


def _watch_camera(
    kind: Kind, source: str, settings: "Settings", rule: ScoreRule | None, as_json: bool
) -> None:
    from kiosk.vision.track.tracker import Tracker
    from kiosk_drivers.camera import frame_time_of
    from kiosk_drivers.camera.sources import camera_from

    with closing(camera_from(source, settings.camera.size, paced=False, lock=settings.camera.lock)) as camera:
        camera.open()
        tracker = Tracker(taught_reader(kind, settings))
        told: object = [], []
        while (frame := camera.read()) is not None:
            settled = tracker.see(frame, *frame_time_of(camera, time.monotonic))
            if settled is None or settled.arrival == "placed":
                continue
            scores, score_lines = hands(settled.reading, rule)
            lying = sorted(settled.reading.faces), [sorted(hand["cards"]) for hand in scores.get("hands", ())]
            if kind == "cards" and lying == told:
                continue
            told, doubt = lying, _DOUBTS.get(settled.arrival, "")
            line = {"frame": settled.frame, **fields(settled.reading), **({"sure": False} if doubt else {})}
            report(
                line | scores,
                f"frame {settled.frame}: {in_words(settled.reading)}{doubt}{score_lines}",
                as_json,
            )


def _listen(port: str, settings: "Settings", as_json: bool) -> None:
    from kiosk_drivers.shuffler import Heard
    from kiosk_drivers.shuffler.serial import SerialShuffler

    with closing(SerialShuffler(port, baud=settings.shuffler.baud)) as reader:
        reader.open()
        last_told = None
        while True:
            for heard in (each for each in reader.poll() if isinstance(each, Heard)):
                card = heard.card or _taught_card(heard.token, settings.data_dir)
                if heard.arrival == "unclear":
                    typer.echo("kiosk: a line may have been garbled. Scan the card again.", err=True)
                elif card is None:
                    typer.echo(
                        f"kiosk: {heard.token} is no card that has been taught at the table.", err=True
                    )
                elif heard.arrival == "seen" or heard.token != last_told:
                    last_told, sure = heard.token, heard.arrival != "stayed"
                    report({"cards": [card], "sure": sure}, card if sure else f"{card} again?", as_json)


def _taught_card(token: str, data_dir: Path) -> str | None:
    from kiosk.storage.folder import recall

    return recall(data_dir).deck.get(token)
