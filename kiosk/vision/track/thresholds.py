"""Every number that the tracker judges by.

Times are in seconds. A "size" is a die's edge or a card's width, and an area in sizes is in their squares.
A "level" is a step of the logarithmic scale in images.py, on which 60 is a doubling of the light.
"""

from typing import NamedTuple

# Frames
THUMBNAIL_PIXELS = 240 * 135
"""In the small copy in which motion and hands are sought."""
SLOWEST_FRAME_SECONDS = 0.22
"""A frame that is repeated for less than this is a slow camera's, and shows nothing about rest."""
GAP_SECONDS = 0.6
"""Longer than this between frames, and a hand could have come and gone."""
FOCUSING_SECONDS = 3.0
"""How long the lens and the exposure may take to settle once watching begins."""
RELIGHTING_RATE = 0.4
"""The share by which the light changes in a second, while the exposure has yet to settle."""
BUMP_PIXELS = 5
"""Of a thumbnail. A camera that moves further in one frame was bumped."""
DRIFTING_SECONDS = 5.0
"""How long after it last moved a camera is taken to be hand-held."""
SHAKE_PIXELS = 4
"""How far the tray's edges may stray when the camera shakes and cannot be followed."""
DARKNESS, DIMNESS = 24, 70
"""Of 255. A frame with nothing brighter is not looked at: at all, and if the lights have gone down."""

# The background model
CHANGE_LEVELS = 11
EDGE_LEVELS = 18
"""A step this steep is an object's edge. A shadow's is softer."""
SHADOW_TINT_LEVELS, SHADOW_TINT_SHARE = 5, 0.27
"""A shadow darkens all colours alike, to within so many levels and this share of its depth."""
DEEPEST_SHADOW_LEVELS = 80
UNCHANGED_SHARE, BARE_SHARE = 0.03, 0.15
"""Of a piece's place: how little differs if nothing is there, and how little stands out once it has gone."""
STIR_AREA = 0.12
ENCLOSED_RATIO = 3
"""A dim patch is solid if it has this much more sharp border than soft."""
MOST_GAIN = 2.5
"""A change of light by more than this factor, like a change in this share of the picture, is a new scene."""
NEW_SCENE_SHARE = 0.55
NEW_SCENE_SECONDS, NEW_SCENE_MOVING_SHARE = 0.25, 0.02
"""A new scene is taken up after so long, once less than this share of it moves."""
LEARNING_SECONDS = 0.15
GHOST_EDGE_SHARE = 0.2
"""A patch with less of its border sharp than this is no object, but an error in the background."""
GHOST_SECONDS = 0.15
CLUTTER_SECONDS = 1.0
"""How long a small thing lies still before it is part of the table."""

# Hands
THING_ODDS = 0.5
FINGERTIP_PIXELS = 12
"""Of a thumbnail: the least of a hand that counts."""
SETTING_DOWN_SECONDS = 0.16
"""The least that a hand takes to set a die down and get clear of it."""
HAND_SPEED_SIZES = 10
"""In dice a second: how far a hand that is setting one down may move unseen between frames."""
SHADOW_SHARE = 0.6
"""What the net takes for a hand may be a shadow, if this much of it is only darker than the tray."""
FINGER_ODDS = 0.5
"""At which fingertips are taken to be on a card."""
TREMBLE_SECONDS = 0.15
"""How long they may drop out of sight without having let go."""
LETTING_GO_SECONDS = 1.0
"""How long after a hand was last seen they are waited for. After that the card is laid without a name."""
UNSEEN_GRIP_SIZES = 0.08
"""A card this near the picture's edge may be held by fingers that do not show."""
TREMOR_SIZES, STEADY_SECONDS = 0.003, 0.5
"""No hand holds a card stiller than this, a fifth of a millimetre, for so long."""
STEADY_AGAIN_SECONDS = 1.1
"""The same, for one that was just in a hand, or has trembled for some time, or at all if the edge cuts it."""
STRIP_AREA = 0.3
"""The most of a card that its outline may leave out."""
PALM_SIZES = 1.8
"""In dice: what is dark and this broad may be a hand, though it has the look of a shadow."""
WIDEST_ARM_SHARE = 0.45
"""Of the picture's long side. What runs further along the edge is the tray's rim."""

# Tracks
SAME_LOOK = 0.88
"""The correlation of a piece with its earlier self, if it has not turned."""
UNTOUCHED_LOOK = 0.97
"""The same, with not even a fingertip on it."""
SIMILAR_LOOK = 0.6
"""The same, out of focus."""
BLURRED_CONTRAST = 0.18
"""The least share of its contrast that a die's face keeps, out of focus."""
SHARPER_CONTRAST = 1.08
"""A card whose look gains so much contrast is read again."""
SAME_PLACE_SIZES = 0.35
REST_SECONDS = 0.09
SAME_WIDE_LOOK = 0.85
"""The correlation of a whole die with itself a frame ago, if it is not spinning."""
CHECK_SECONDS = 0.3
"""Between looks at a lying piece whose pixels show no change, since a slow drift shows none."""
HAND_READING_SECONDS = 0.5
"""Between readings of a moving thing as large as a hand, which may yet be dice rolling together."""
SWEEP_SECONDS = 1.0
"""Between readings of places that seem empty, but have been stirred since they were read."""
CROP_MARGIN_SIZES, WIDE_MARGIN_SIZES = 0.6, 1.7
"""Round what is read: as a rule, and to take in the whole of each neighbour."""
FEW_SHARE = 1 / 30
"""Of a thing's pixels: so few may move or change without its counting as moved or changed."""
MOST_READINGS = 4
"""That a doubtful piece gets before anyone is asked."""

# Throws
LEAST_FLIGHT_AREA = 0.12
"""Of felt that a rolling die newly covers in one frame."""
ROLLING_DIE_AREA, ROLLING_IN_SECONDS = 2.2, 1.5
"""The most that one covers, tilted and blurred; and how long it may take to stop once it is in view."""
TILTED_DIE_AREA = 1.5
"""The most of one that may pass for skin."""
TUMBLE_SECONDS, TUMBLE_SIZES = 0.35, 5
"""How far apart two readings of a rolling die may be."""
TIPPED_RADIANS, SLANT_RADIANS_A_SIZE = 0.17, 0.06
"""A polyhedron has tipped if its top's slant changes by this much, and this much more as it travels."""
MOST_UNFLOWN_SHARE = 0.7
"""Of a throw: so many dice may land under the hand. A fingertip can pass for one die in flight."""
TURNED_LOOK, TURNED_LOOK_GAIN = 0.75, 0.1
"""A die has swivelled if, turned back, it is this like its earlier self, and gains this much by it."""
LETTING_GO_DEGREES, WRIST_DEGREES = 12, 36
"""How far fingers may twist a die as they leave it, and while they hold it unseen at the picture's edge."""
ROLLING_FRAMES = 2
"""Dice that cover new felt in so many frames were dropped, though they hardly travel."""
SLOW_FRAME_SECONDS = 0.1
"""With frames this far apart, a die can roll in without being seen on its way."""
SLIDE_SIZES, LONG_SLIDE_SIZES = 1.5, 6
"""How far a knocked die may slide if it turns, and if it does not."""
HOVER_SIZES, HOVER_SECONDS = 1.5, 0.6
"""Dice wait for a hand this near to move off, for this long, since it may hide more."""
TEETER_SECONDS, TEETER_FRAME_SECONDS = 0.16, 0.125
"""How long a die may seem to rest before its last tip. Slower frames than these cannot spare the wait."""
CREEP_SIZES = 0.05
"""In one frame: further than a die at rest seems to waver."""
SKID_SIGHTINGS, SKID_SIZES = 3, 0.75
"""Dice that are seen so often this far off, always with the numbers that they end on, only slid."""
LONG_SKID_SIZES = 3
"""So did dice of which some are seen this far off, turned just as they end."""
DIE_SPEED_SIZES, SHADED_DIE_LEVELS = 25, 30
"""To follow a die by its colour: how far it may go in a second, and how much a hand's shadow changes it."""
SPIN_SECONDS = 4.0
"""How long a throw waits for its last die."""
UNREAD_SECONDS = 0.8
"""How long it waits on something die-like that the reader passes over, before doubting it."""
DIE_AREAS = (0.4, 3.0)
"""What is die-like, in squares of a die's size. A d4 covers little more than half of one."""
LAUNCH_SECONDS = 1.0
"""How long a tossed die may go unread after it leaves its place."""
EPISODE_SECONDS = 0.5
"""So long a calm parts one event on the tray from the next."""
CUP_RADIUS_SIZES = (1.2, 6.0)
CUP_RIM_SHARE, CUP_JOINED_SHARE = 0.5, 0.07
"""How much of a cup's rim must show, and how little may run on in its own colour, as a palm's does."""
CUP_SECONDS = 2.5
"""How far back a cup is sought."""
DICE_COMPARED = 8
"""How many earlier dice are kept: to show what a flat one looks like."""
STRUCK_SIZES, STRUCK_RIVAL_RATIO = 3.0, 3
"""Any new die this near a struck leftover's place may be it, unless its double is so many times nearer."""
KNOCK_SECONDS = 0.5
"""Dice that tumble for less than this, and stay where they were, were knocked."""
TOSSED_SHARE = 0.75
"""Of the dice on a shaken tray, how many must change for it to be a throw and not a knock."""

# Layouts of cards
STANDING_OUT_SHARE = 0.5
"""While the lens focuses, a card of which less than this stands out is in the background model."""
BLURRED_SHARPNESS = 0.68
"""Of what the lying cards had. With less, the lens is hunting."""
HUNTING_SECONDS = 8.0
"""How long that is waited out."""
SLIVER_SIZES = 0.05
"""The narrowest strip of a covered card by which it is known to be there still."""
CARD_AREAS = (1.1, 2.0)
NEARLY_UNDER_SIZES = 0.25
LIFTED_SHARE = 0.2
LONGEST_CARD_SIZES, MOST_SKEW_SIZES = 1.7, 0.25
"""A card that looks longer than this, or whose diagonals differ by more, is bent, or on the turn."""
NARROW_CARD_SIZES = 1.55
"""A back that looks longer than this may be only one side of a card."""
LEAST_CARD_SIZES = 0.6
"""A deck is all one size, so what is much smaller than the cards that lie there is no card."""
LEAST_WHOLE_SIZES = 0.8
"""The same, for what lies wholly on other cards."""
MOST_OUT_OF_VIEW = 0.15
"""The share of a card beyond the picture's edge, past which an unseen hand may be holding it."""
LIFTED_GROWTH = 1.08
"""A card that the edge cuts, and that looks so much larger than any on the tray, is in the air."""
FOLLOWER_SECONDS = 0.8
"""How long a change waits for other cards that are still sliding, or being swept up."""
LEFT_ALONE_SECONDS = 1.5


class Scale(NamedTuple):
    """What differs between dice and cards."""

    usual_size_share: float
    """Of the picture's long side, until a piece has been read."""
    spill_sizes: float
    """How far a piece and its shadow may reach past its outline. A die's outline leaves out its sides."""
    look_span: float
    """The share of the outline that a look covers. A die's is its face alone, since all have one shape."""
    drift_sizes: float
    """How far a piece is followed from one frame to the next."""
    room_sizes: float
    """How near two pieces can lie. Cards may overlap."""
    rest_speed_sizes: float
    """A second. Dice on a board that someone holds never keep quite still."""
    finger_area: float
    dark_finger_area: float
    """The least that is a hand at the picture's edge; and the same if only darker, as a die's shadow is."""
    hand_area: float
    """And anywhere else."""
    hand_odds: float
    """At which the net is believed. A false hand only delays a card, but it can hide a throw."""
    reads_in_motion: bool
    """Dice are read as they roll, to count them. A card on the move is nobody's business."""
    furniture_seconds: float
    """How long something of a hand's size lies quite still before it is part of the table."""


SCALES = {
    "dice": Scale(1 / 14, 0.3, 0.75, 0.35, 0.7, 3.0, 2.0, 5.0, 9.0, 0.5, True, 2.0),
    "cards": Scale(1 / 9, 0.07, 1.1, 0.08, 0, 0, 0.05, 0.05, 2.3, 0.25, False, 30.0),
}
