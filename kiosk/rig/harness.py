"""A whole kiosk on one thread: every call returns once the table has finished with it."""

import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from kiosk.devices.drivers import Drivers
from kiosk.devices.setup_runner import Hardware, SetupRunner
from kiosk.devices.supervisors import Supervisors
from kiosk.devices.vision import Vision
from kiosk.engine.cards import DECK, JOKER
from kiosk.engine.prompts import Button
from kiosk.engine.viewers import SCREEN
from kiosk.pages.scenes import JoinScene
from kiosk.pages.setup.scenes import Check
from kiosk.rig.viewer import Viewer
from kiosk.screen.control_panel import ControlPanel
from kiosk.settings import read_settings
from kiosk.settings_store import SettingsStore
from kiosk.storage import checkpoints
from kiosk.storage.folder import DataFolder
from kiosk.table.loop import Inbox, TableLoop
from kiosk.table.messages import DeviceUp, Message
from kiosk.table.seats import NEWCOMER
from kiosk.table.setup import Setup, is_unused
from kiosk.table.setup_messages import Inventory
from kiosk.table.table import Table
from kiosk.table.views import Joining, Peek, View, ViewerCommand
from kiosk.vision.lessons.store import lessons_folder
from kiosk.vision.reading import DIE_VALUES
from kiosk_drivers.buttons import Edge
from kiosk_drivers.buttons.mock import MockButtons
from kiosk_drivers.camera import Camera
from kiosk_drivers.camera.pace import Pace
from kiosk_drivers.camera.painted.tray import PaintedTray
from kiosk_drivers.camera.sources import camera_from
from kiosk_drivers.rng import StackedRng
from kiosk_drivers.shuffler import Shuffler
from kiosk_drivers.wifi.mock import MockWifi

T = TypeVar("T")

FRAME_SECONDS = 1 / 30
MOST_FRAMES_A_MOVE = 1000
"""A tray that nobody is watching stays busy for ever."""
PRESS_SECONDS = 0.05
BETWEEN_PRESSES_SECONDS = 0.4
JOIN_ADDRESS = "http://kiosk.local:8080/join/"


def recording(path: Path | str) -> Camera:
    """Return a camera that plays a clip, a picture or a folder of pictures as fast as the rig steps."""
    return camera_from(str(Path(path).absolute()), paced=Pace(sleep=lambda _seconds: None))


class MockMachine:
    def __init__(self) -> None:
        self.powered = True

    def can_power_off(self) -> bool:
        return True

    def power_off(self) -> None:
        self.powered = False

    def quit(self) -> None:
        self.power_off()


class Rig(Viewer):
    """Acts as the person at the shared screen. An exception on the table's side is raised here."""

    strict = True
    """Whether a refused answer raises Refused, and a seat that is not on offer LookupError."""

    def __init__(
        self,
        data_dir: Path,
        *,
        camera: Camera | None = None,
        shuffler: Shuffler | None = None,
        seed: int = 0,
        first_run: bool = False,
        config: Path | None = None,
    ) -> None:
        """With `first_run`, a new data folder opens on the set-up. `config` is read at every start."""
        super().__init__(
            lambda: self._view_of(SCREEN), lambda command: self._send(SCREEN, command), self.strict
        )
        self.data_dir = data_dir
        self.now = 0.0
        self.rng = StackedRng(seed)
        self.buttons = MockButtons()
        self.machine = MockMachine()
        self.wifi = MockWifi()
        self.inventory = Inventory()
        """What the set-up finds plugged in."""
        self.findings: list[Check] = []
        """What the doctor finds."""
        self._drivers = Drivers(camera, shuffler, self.buttons)
        self._tokens: dict[Viewer | None, str] = {}
        self._first_run, self._config = first_run, config
        self._vision = Vision(lessons_folder(data_dir))
        self._boot()

    def _boot(self) -> None:
        self._folder, self._inbox = DataFolder(self.data_dir), Inbox()
        self.panel = ControlPanel(lambda command: self.loop.send(SCREEN, command))
        store, mocks = self._store(), self._drivers
        hardware = Hardware(
            self.wifi,
            lambda: self.inventory,
            lambda devices: self.findings,
            lambda settings: None if settings.source == "none" else mocks.camera,
            lambda settings: None if settings.port == "none" else mocks.shuffler,
            lambda settings: mocks.buttons if settings.enabled else None,
        )
        settings = store.settings
        drivers = Drivers(
            hardware.camera(settings.camera),
            hardware.shuffler(settings.shuffler),
            hardware.buttons(settings.buttons),
        )
        supervisors = Supervisors(drivers, self._vision, self._inbox.put, self._edge, lambda: self.now)
        self._runner = SetupRunner(settings, supervisors, hardware, self._inbox.put, lambda: self.now)
        replaying = drivers.camera is not None and not drivers.camera.live
        setup = Setup(store, self._first_run and is_unused(self.data_dir), replaying)
        self.table = Table(self._folder, setup, self.rng, self.machine)
        self.loop = TableLoop(self.table, supervisors, self._runner, self._inbox)
        self._supervisors = supervisors
        self.post(DeviceUp("phones", JOIN_ADDRESS))

    def _store(self) -> SettingsStore:
        """Without a settings file the rig is silent, never dims, and uses any shuffler that it was given."""
        usual = {"screen.sound": False, "screen.dim_minutes": 0.0}
        port = {"shuffler.port": "auto"} if self._drivers.shuffler else {}
        written = read_settings(self._config) if self._config else {**usual, **port}
        return SettingsStore(written, {"data_dir": self.data_dir})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._runner.stop()
        self.loop.stop()
        self._folder.close()

    def restart(self, while_off: Callable[[], object] = lambda: None) -> None:
        """Shut down in good order, and start again."""
        self.close()
        while_off()
        self._boot()

    def cut_power(self, while_off: Callable[[], object] = lambda: None) -> None:
        """Stop dead, with the files as they are at this moment, and start again.

        Nothing that closing would do is done: no last backup is made, and no write-ahead log is folded in.
        """
        with TemporaryDirectory() as spare:
            with self._files_at_rest():
                as_cut = shutil.copytree(self.data_dir, Path(spare) / "data", symlinks=True)
            self.close()
            shutil.rmtree(self.data_dir)
            shutil.move(as_cut, self.data_dir)
        while_off()
        self._boot()

    def _files_at_rest(self) -> AbstractContextManager[object]:
        """Keep the checkpoint thread from changing files while they are being copied."""
        if (campaign := self.table.campaign) is None:
            return nullcontext()
        return campaign.checkpoints.working

    def wait(self, seconds: float) -> None:
        """Let the clock run, with the devices stepping once a frame."""
        for _ in range(max(1, round(seconds / FRAME_SECONDS))):
            self.step(FRAME_SECONDS)
        if seconds >= checkpoints.DELAY_SECONDS and self.table.campaign:  # Their timer is on the real clock.
            self.table.campaign.checkpoints.finish()

    def step(self, seconds: float) -> None:
        """Move the clock on and step the devices once, as a camera of any frame rate would."""
        self.now += seconds
        self._runner.step()
        self._catch_up()

    def settle(self) -> None:
        """Step the devices until the table has nothing more to hear."""
        self._catch_up()
        seen = None
        while self.view is not seen:
            seen = self.view
            self.wait(FRAME_SECONDS)

    def _catch_up(self) -> None:
        self.panel.tick(self.now)
        while True:
            self.loop.drain()
            if self.table.campaign:
                self.table.campaign.backups.finish()
            if failure := self.loop.failure:
                self.loop.failure = None
                raise failure
            if self.panel.view is self.view:
                return
            self.panel.show(self.view)

    def _send(self, viewer: str, command: ViewerCommand) -> None:
        self.loop.send(viewer, command)
        self.settle()

    def _edge(self, edge: Edge) -> None:
        self.panel.button(edge.button, edge.down, self.now)

    def _view_of(self, viewer: str) -> View | None:
        return self.loop.snapshot.views.get(viewer)

    def play_clip(self) -> None:
        """Play on a `recording` until it ends, or until nothing more that it shows could count."""
        if not self.table.setup.replaying:
            raise TypeError("This needs Rig(camera=recording(path)).")
        while (
            self.table.tray.watching
            and self.table.setup.works("camera")
            and not self._supervisors.camera.ended
        ):
            self.step(FRAME_SECONDS)
        self.settle()

    def post(self, message: Message) -> None:
        """Tell the table something as if a device had."""
        self._inbox.put(message)
        self.settle()

    def stack_deck(self, cards: str) -> None:
        """Have software deal these next. A Conflict opens with one card each, then a second each."""
        if unknown := [card for card in cards.split() if card not in (*DECK, JOKER)]:
            raise LookupError(f"“{unknown[0]}” is not a card's code, such as KS, 10H or JOKER.")
        self.rng.stack(*cards.split())

    def stack_dice(self, *faces: int) -> None:
        """Have software roll these next. Each waits for a die that can show it."""
        if unknown := [face for face in faces if all(face not in values for values in DIE_VALUES.values())]:
            raise LookupError(f"No die shows {unknown[0]!r}.")
        self.rng.stack(*map(str, faces))

    def press(self, *buttons: Button, seconds: float = PRESS_SECONDS) -> None:
        for button in buttons:
            if seconds_left := self.panel.guarded_for(button):  # A person looks before pressing.
                self.wait(seconds_left + FRAME_SECONDS)
            self.buttons.hold(button)
            self.wait(seconds)
            self.buttons.release(button)
            self.wait(BETWEEN_PRESSES_SECONDS)

    def peek(self) -> str:
        """Hold Peek, read the corner, and let go."""
        self.send(Peek(True))
        cards = self.view.secret.cards if self.view.secret else ()
        self.send(Peek(False))
        return " ".join(card.code or "??" for card in cards)

    def throw(self, left: Sequence[int] = (), right: Sequence[int] = (), keep: bool = False) -> None:
        """Throw dice on a PaintedTray, for the real reader to read."""
        self._paint(lambda tray: tray.throw(left=left, right=right, keep=keep))

    def lay(self, left: str = "", right: str = "") -> None:
        """Make these the cards on a PaintedTray, with "??" for a back."""
        self._paint(lambda tray: tray.lay(left=left, right=right))

    @property
    def tray(self) -> PaintedTray:
        if not isinstance(self._drivers.camera, PaintedTray):
            raise TypeError("This needs Rig(camera=PaintedTray()).")
        return self._drivers.camera

    def _paint(self, action: Callable[[PaintedTray], None]) -> None:
        tray = self.tray
        self.wait(2 * FRAME_SECONDS)
        action(tray)
        for _ in range(MOST_FRAMES_A_MOVE):
            if not tray.busy:
                break
            self.wait(FRAME_SECONDS)

    def seat(self, name: str, phone: Viewer | None = None) -> Viewer:
        """Scan the code, on a new phone or this one, and take a character's seat or "The Director"'s."""
        return self._join(name, phone, may_be_new=not self.strict)

    def newcomer(self, name: str, phone: Viewer | None = None) -> Viewer:
        """Scan the code, on a new phone or this one, and sit down as a new character of this name."""
        return self._join(name, phone, may_be_new=True, must_be_new=True)

    def _join(self, name: str, phone: Viewer | None, may_be_new: bool, must_be_new: bool = False) -> Viewer:
        self.tap("Menu", "Phones")
        try:
            scene = self.view.scene
            assert isinstance(scene, JoinScene), "Phones cannot join."
            joining = Joining(scene.address.removeprefix(JOIN_ADDRESS), self._tokens.get(phone, ""))
            offered = self._result(self.loop.seats_on_offer(joining))
            free = {seat.label: seat.key for seat in offered if seat.key != NEWCOMER and not seat.minor}
            if name not in free and not may_be_new:
                raise LookupError(f"No seat is free for “{name}”, only: {', '.join(free)}.")
            key = NEWCOMER if must_be_new else free.get(name, NEWCOMER)
            token = self._result(self.loop.take_seat(joining, key, name))
        finally:
            self.tap("Done")

        def viewer() -> str:
            return self.loop.snapshot.seat_of(token) or ""

        phone = phone or Viewer(
            lambda: self._view_of(viewer()), lambda sent: self._send(viewer(), sent), self.strict
        )
        self._tokens[phone] = token
        return phone

    def _result(self, future: Future[T]) -> T:
        self.settle()
        return future.result()
