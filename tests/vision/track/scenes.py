"""Small drawn scenes for the tracker and its parts, with no game behind them.

The picture is 1280 by 720 units. A die is 64 units wide, and a card 126 by 180.
"""

import logging
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from kiosk.vision.detect.reader import Reader
from kiosk.vision.detect.viewpoint import Viewpoint
from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track import images
from kiosk.vision.track.background import Background
from kiosk.vision.track.hands import Cover
from kiosk.vision.track.tracker import Tracker
from kiosk.vision.track.tracks import shifted
from tests.simulator import art, hands
from tests.simulator.camera import Camera
from tests.simulator.card_stage import CardStage
from tests.simulator.dice_stage import DiceStage
from tests.simulator.stage import Setup, Stage
from tests.simulator.things import Die, Hand, Prop

DIE, CARD = art.DIE_UNITS, art.CARD_WIDTH
PIXELS = (640, 360)
ZOOM = PIXELS[0] / 1280
WHITE, BLACK, RED, SKIN = (232, 236, 238), (10, 10, 10), (40, 36, 180), hands.SKINS[1]


@cache
def _patch(width, height, colour, softness, opacity, is_round):
    pad = 3 * softness + 1
    cover = np.zeros((height + 2 * pad, width + 2 * pad), np.float32)
    if is_round:
        cv2.ellipse(cover, ((pad + width / 2, pad + height / 2), (width, height), 0), 1, -1)
    else:
        cover[pad:-pad, pad:-pad] = 1
    if softness:
        cover = cv2.blur(cv2.blur(cover, (2 * softness + 1,) * 2), (2 * softness + 1,) * 2)
    sprite = np.empty((*cover.shape, 4), np.uint8)
    sprite[..., :3], sprite[..., 3] = colour, np.rint(255 * opacity * cover)
    return sprite


def patch(x, y, width, height, colour, *, softness=0, opacity=1, is_round=False, thickness=0, layer=1):
    """A thing of one colour, with edges that are blurred by `softness` units."""
    look = _patch, width, height, colour, softness, opacity, is_round
    return Prop(look, x=x, y=y, thickness=thickness, layer=layer)


def disc(x, y, width, colour, **options):
    return patch(x, y, width, width, colour, is_round=True, **options)


def shadow(x, y, width, height, darkness, softness=30, colour=(0, 0, 0)):
    return patch(x, y, width, height, colour, softness=softness, opacity=darkness, layer=4)


def hand(x, y, pose="open", angle=0):
    """A hand with its fingertips here. At an angle of 0 it reaches up from the bottom edge."""
    one = Hand(SKIN, None, pose=pose, angle=angle, layer=3)
    one.at = np.array([x, y]) - one.fingers
    return one


def outlined(x, y, width, height, value, **more):
    """What a reader would say of an upright piece, in the picture's pixels."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    outline = tuple(
        ((x + right * width / 2) * ZOOM, (y + down * height / 2) * ZOOM) for right, down in corners
    )
    return Detection(value, True, x * ZOOM, y * ZOOM, width * ZOOM, outline, **more)


def seen(piece):
    """What a faultless reader would say of an upright die or card."""
    if isinstance(piece, Die):
        return outlined(piece.x, piece.y, DIE, DIE, str(piece.face), sides=6)
    return outlined(piece.x, piece.y, CARD, art.CARD_HEIGHT, piece.code if piece.face_up else BACK)


class _Told(Background):
    """Takes a scene's word for what the net sees, so that a test may stage the net's mistakes."""

    told = None

    def _ask_the_net(self):
        return self.told() or super()._ask_the_net()


class Scene:
    """A camera and the background model, and as much of the tracker as says what covers the tray."""

    def __init__(self, *things, kind="dice", fps=15, surface="green felt", noise=2, has_read_one=True):
        self.camera, self.now, self._fps = Camera(PIXELS, 1280, surface, noise, 0, 0), 0.0, fps
        self.size = (DIE if kind == "dice" else CARD) * ZOOM
        self._tracker, self._net = Tracker(Reader(kind)), None
        self.tracks, self.search = self._tracker._tracks, self._tracker._search
        self.search._size = self.size if has_read_one else None
        self.camera.expose(things, 1)
        view = images.thumbnail(self.camera.frame)
        self.background = _Told(view, view.shape[1] / PIXELS[0], 0, self._tracker._scale.hand_odds)
        self.background.told = lambda: self._net
        self.background.unread[:] = False

    def show(self, *things, seconds=0, learning=False):
        """Show these things for one frame, or for as many as the time takes."""
        for _ in range(max(1, round(seconds * self._fps))):
            self.now += 1 / self._fps
            self.camera.expose(things, 1)
            self.background.advance(images.thumbnail(self.camera.frame), self.now, 1 / self._fps)
            self.tracks.follow(self.camera.frame, self.background, every=False)
            if learning:
                self.background.learn(self.area(), self.area())

    def read(self, piece, lying=False):
        """Start a track, as a first reading does."""
        track = self.tracks.add(piece, self.camera.frame, self.now)
        track.lying = lying
        return track

    def net_sees(self, hands=(), things=()):
        """From now on the net sees these and nothing else."""
        self._net, self.background._cover = Cover(self.area(*hands), self.area(*things)), None

    def area(self, *things):
        """Mark where these upright things are in a thumbnail."""
        camera = Camera(self.background.view.shape[1::-1], 1280, "black mat", 0, 0, 0)
        camera.expose([], 1)
        bare = camera.frame
        camera.expose([Prop((_white, one.look), x=one.x, y=one.y, thickness=0) for one in things], 1)
        return cv2.absdiff(camera.frame, bare)[..., 0] > 100

    @property
    def occlusions(self):
        return self._tracker._occlusions(self.camera.frame, self.background)


def _white(look):
    return look[0](*look[1:]) | np.array([255, 255, 255, 0], np.uint8)


class _Table(Stage):
    """The simulator's moves in front of the whole tracker, at an even frame rate.

    `misread` is given each list of pieces that the reader finds, placed in the whole picture. It returns
    what the tracker is to hear.
    """

    def __init__(self, *things, fps=15, misread=None, **setup):
        Stage.__init__(self, None, None, Setup(fps=fps, **{"size": PIXELS, **setup}), 0)
        logging.getLogger("kiosk").removeHandler(self._crashes)
        self.things, self._reader, self.misread = list(things), Reader(self.kind), misread
        self.tracker, self.told, self.readings = Tracker(self), [], 0
        self._frame_at = 0.0

    def _rig(self, _folder):
        return None

    def read(self, picture, size=None, viewpoint=None):
        self.readings += 1
        reading = self._reader.read(picture, size, viewpoint)
        if not self.misread:
            return reading
        corner = Viewpoint.of(self.camera.frame).axis - viewpoint.axis
        heard = self.misread([shifted(piece, corner.real, corner.imag) for piece in reading.objects])
        return replace(reading, objects=tuple(shifted(piece, -corner.real, -corner.imag) for piece in heard))

    def wait(self, seconds, until=lambda: False):
        end = self.now + seconds
        while not until() and self._next_frame <= end + 1e-6:
            self._move_to(self._next_frame)
            self.camera.expose(self.things, self.now - self._frame_at)
            self._frame_at, self._next_frame = self.now, self.now + 1 / self.setup.fps
            self.look()
        if not until():
            self._move_to(end)
        return until()

    def look(self):
        self.told += filter(None, [self.tracker.see(self.camera.frame, self.now)])

    def opened(self, seconds=0.7):
        """Let the tracker take in what lies there, and forget what it says of that."""
        self.wait(seconds)
        self.told, self.readings = [], 0
        return self

    def add(self, *things):
        self.things += things
        return things[0]

    def send(self, thing, to, seconds):
        """Start a thing moving at an even pace. Return when it will arrive."""
        start, path = thing.at, to - thing.at
        return self.animate(seconds, lambda share: setattr(thing, "at", start + path * share))


class DiceTable(_Table, DiceStage):
    kind, faces = "dice", range(1, 7)

    def roll_in(self, face, x, y, seconds=0.5):
        """Start a die tumbling to a place, from beyond the top edge."""
        die = Die(face)
        self.tumble(die, np.array([x - 60, -60.0]), np.array([x, y], float), seconds)
        return die

    @property
    def throws(self):
        """Each report, as its arrival and its faces in order. A die in doubt is a question mark."""
        return [
            (one.arrival, "".join(sorted(die.value if die.sure else "?" for die in one.reading.objects)))
            for one in self.told
        ]


class CardTable(_Table, CardStage):
    kind = "cards"

    @property
    def layouts(self):
        """Each reported change, as its cards in order. A card in doubt is a question mark."""
        return [
            " ".join(sorted(card.value if card.sure else "?" for card in one.reading.objects))
            for one in self.told
            if not one.left_alone
        ]
