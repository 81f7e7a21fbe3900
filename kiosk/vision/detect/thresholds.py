"""Every number that the reader judges by.

HEAT is a detector's score, from 0 to 1. WIDTHS are card widths, SIZES are a die's or an index's own size,
CELLS are a detector's, and PIXELS are those of the view that a net is shown.
"""

# Steps of belief, for any chance that a net gives.
HINT = 0.2
EVEN = 0.5
LIKELY = 0.7
SURE = 0.9
PLAIN = 0.96
"""Above this a classifier's word is final, and the referee is not asked."""
REFEREE_SHARE = 0.75
"""The referee's weight against the smaller classifier's."""

# Views and peaks.
BRIGHT_LEVEL = 200
"""A view with nothing this bright is brightened until it has, but by no more than MOST_GAIN."""
MOST_GAIN = 5
SHOULDER_HEAT = 0.3
OWN_CELLS = 0.6
"""A cell that is no summit is still a peak if it has SHOULDER_HEAT, and points this close to itself."""
PEAKS_APART_CELLS = 0.85

# Scouting for cards.
SCOUT_PIXELS = 140_000
CLOSER_SCOUT_PIXELS = 420_000
"""The area of a second view, if cards in the first are under LEAST_SCOUTED_CARD_PIXELS wide."""
LEAST_SCOUTED_CARD_PIXELS = 28
SCOUTED_CARD_PIXELS = 44
"""How wide the scout sees a card whose size is known."""
DISTANT_CARD_PIXELS = 128
"""The long side of the view for a card that fills the picture."""
MAYBE_CARD = 0.2
LIKELY_CARD = 0.35
"""A blob of MAYBE_CARD cells is searched if one of them reaches this."""
MARGIN_WIDTHS = 0.16
SAME_SCALE = 0.22
"""Regions may share a view if the logarithms of their cards' widths are this close."""

# Finding indices and corners.
CARD_PIXELS = 96
CLOSE_CARD_PIXELS = 134
"""How wide the detector sees a card at the first look, and at the closer one."""
LEAST_CLUE_HEAT = 0.2
CLEAR_INDEX_HEAT = 0.5
"""An index this hot must be accounted for, whatever the classifier says."""
AN_INDEX = 0.3
SAME_INDEX_SIZES = 0.33
SAME_NAMED_INDEX_SIZES = 0.7
"""Two indices this close are one: whatever they say, and if they read alike."""
CROWDED_WIDTHS = 0.21
"""Indices this close together, as in a tight fan, can hide another between them."""
SOLID_CARD = 0.65

# Gathering clues into cards: by how much two clues may disagree about their card's centre.
AGREE_WIDTHS = 0.33
TWINS_AGREE_WIDTHS = 0.7
"""For two indices that read alike."""
RIVALS_AGREE_WIDTHS = 0.2
"""For two that read differently, so that one is misread."""
BACKS_STRICTER = 1.35
ASKEW_WIDTHS = 0.45
"""What lying square to each other adds to their disagreement."""
HEAT_WORTH_WIDTHS = 0.3
"""How much sooner hot clues are joined."""
POINTER_STIFFNESS = 0.35
PAIR_STIFFNESS = 0.73
"""These resist stretching the clues' pointers: in drawing an outline, and in comparing two clues."""
MOST_TWIST = 0.3
"""How far from a parallelogram perspective takes a card, as a share of its size."""

# Judging cards. Evidence and support are in corners' worth.
CORNERS_AN_INDEX = 3
LEAST_EVIDENCE = 0.45
CORNERS_A_FRESH_CARD = 3
ENOUGH_FRESH = 0.3
"""The share of a card, seen as card and under no other outline, past which more adds no support."""
LEAST_SUPPORT = 1.05
PLAIN_SHAPE_HEAT = 2.5
"""With this much heat in its corners, a thing is asked about however it looks; with half, if like a card."""
CARD_WIDTH_RATIO = 1.5
HIDDEN_MARGIN = 0.2
"""A card is mostly hidden if its centre lies in another's outline, grown by this share."""
SLIVER_WIDTHS = 0.17
WHOLE_SLIP = 0.01
WHOLE_WEIGHT = 0.7
"""The least chance that the whole look leaves any card, and its weight against one index."""
ECHO_WIDTHS = 0.07
"""A corner this close to a known card's is that corner again."""
CONCENTRIC_WIDTHS = 0.1
"""A body centred this close to a known face is the frame printed on it."""
OUTLINE_SLACK = 0.07
MISSED_CARDS = 0.3
MISSED_BACKS = 0.12
"""So much of a card's area under no outline is a doubt, and half as much earns a closer look."""

# Seams between cards.
A_SEAM = 0.45
FACE_SEAM_CELLS = 6
BACK_SEAM_CELLS = 5
"""So long a seam that no outline explains is a doubt. A card's short side is nine cells."""
PILE_SEAM_CELLS = 5
"""The same, for one that the net takes for the edge of a card right underneath."""
SEAM_SLACK_WIDTHS = 0.2
BACKS_SLACK_WIDTHS = 0.13
"""How far from a neighbour's outline its seam may lie. Between two backs there is nothing else to go by."""
OVERLAP_WIDTHS = 0.15

# Finding dice.
DICE_SEARCH_PIXELS = 165_000
LEAST_DIE_PIXELS = 13
LARGE_DIE_PIXELS = 52
"""Dice outside this range in the first view are sought again in another."""
DIE_PIXELS = 24
"""How large the detector sees a die whose size is known, unless the view would be under ROOMY_VIEW_PIXELS."""
ROOMY_VIEW_PIXELS = 50_000
DISTANT_DIE_PIXELS = 96
"""The long side of the view for a die that fills the picture."""
CLOSE_DIE_PIXELS = 36
CLOSE_UP_SIZES = 1.75
LEAST_DIE_HEAT = 0.14
WORTH_A_CLOSE_UP = 0.36
CLEAR_DIE_HEAT = 0.55
HOT_DIE = 0.8
SAME_SPOT_SIZES = 0.3
REFOUND_SIZES = 0.7
DIE_SIZE_RATIO = 1.7

# Judging dice.
FULL_DIE_HEAT = 0.7
"""Less heat than this lowers a die's presence."""
LOST_HEAT_SHARE = 0.7
"""What is left of a spot's heat if the close-up does not find it."""
WORTH_ASKING = 0.42
FACELESS_WORTH_ASKING = 0.6
"""The presence that earns a doubt: as a rule, and for a thing with no d6's face among known dice."""
SURELY_THERE = 0.7
DICE_APART_SIZES = 0.7
DOUBTS_APART_SIZES = 0.8
"""Closer than this, two faces are one die's: if both are plainly there, and if not."""
VOUCHING = 0.95
CARD_SIZED_SHARE = 0.2
"""Unless something is that surely a die, a face of pips that spans this share of the picture is doubted."""
RIVAL_HEAT_SHARE = 0.5
"""A die's second face contests its top if it is this hot beside it."""
FORESHORTENED = 0.95
"""A face under this share of the known size may be a cocked die's."""
NEIGHBOUR_SIZES = 2
NEAT_SIZES = 0.3
"""Neighbours this nearly in line, or square, make a row whose gaps are tried."""
WIDE_LOOK = 1.4
WHOLE_DIE_SIZES = 1.1
"""So large a square round a die must lie in the picture."""

# Dice that are not cubes.
MAYBE_OTHER = 0.05
"""A spot gets a look at its faces if it has this chance of being such a die."""
FAINT_DIE_HEAT, MOST_FAINT_SPOTS = 0.05, 4
"""Beside such dice, even these spots get a look: the detector marks a d4 only faintly."""
LEAST_FACE_SHARE = 0.4
"""Of the smallest die found. A smaller spot is no face of another."""
HOT_IN_A_SET = 0.25
"""A spot this hot that is no such die is tried as a cube of their size."""
MOST_SLANT_RADIANS = 0.8
"""In a corner of the tray, under the widest camera."""
FAINT_DIE_KIND = 0.88
"""How plain the kind of a die must be that the detector did not clearly see."""
AIMED_SIZES, AIMED_GROWTH = 0.15, 0.25
"""A look counts if it missed the face's middle, and the logarithm of the die's size, by less than these."""
LEAST_LOOKS, MOST_LOOKS = 2, 8
PLAIN_FACE, SURE_FACE, NAMED_FACE = 0.97, 0.85, 0.3
"""The mean odds at which looking stops; at which a number is sure; and at which it is given at all."""
SURE_TURNED = 0.9
"""The same for what goes by which way up a numeral is: a 6 against a 9, and any d4."""
SURE_KIND = 0.95
"""A d10 that is taken for a d8 shows the right number, so nobody would notice."""
WHOLE_FACE_SIZES = 0.7
"""So large a square round its top must lie in the picture."""
SURELY_TOP = 0.9
WORTH_A_RIVAL, MOST_RIVAL_FACES = 0.012, 2
"""Another face is read while there is this chance that the top has not been."""
RIVAL_OVERSHOOT = 0.15
FACES_APART_RADIANS = 0.4

# The camera, before any die has been seen.
USUAL_VIEW_DEGREES = 66
LOWEST_CAMERA_SIZES = 15
"""A camera is taken to be at least so many dice above the table, which is 24 cm."""
STEEPNESS_ODDS = {0: 0.08, 0.35: 0.05, 0.6: 0.07, 0.8: 0.22, 1: 0.32, 1.25: 0.22, 1.55: 0.04}
"""By the tangent of half its field of view, over the usual one's. 0.8 is 55 degrees, and 1.25 is 78."""
TILT_ODDS = {(0, 4): 0.6, (0, 8): 0.14, (13, 6): 0.24, (35, 10): 0.02}
"""By how far it tilts forward, give or take how far, in degrees: on an arm, and three ways in a hand."""
SLANT_ERROR_DEGREES = 5
COCKED_ODDS = 0.01
CAMERA_MOVES = 0.02
"""The chance that it is moved between one throw and the next."""

# Things that no net explains.
BLOB_VIEW_PIXELS = 20_000
BLOB_DIE_PIXELS = 11
TOP_OF_BLOB = 0.8
"""A die's blob may take in its sides or its shadow, so this share of it is tried too."""
LEAST_BLOB_PIXELS = 20
MOST_BLOB_SHARE = 0.35
LEAST_BLOB_FILL = 0.3
"""Of the square on a blob's longer side."""
SAME_BLOB_OVERLAP = 0.6
LEAST_BLOB_CONTRAST = 50
"""Levels of 255, in any one colour."""

# Cocked dice.
PIP_AREAS = (0.006, 0.16)
"""The least and the most of a face that one pip covers."""
COCKED_SQUASH, MOST_SQUASH = 0.225, 0.6
"""The squash of the pips on a face that leans by 37 degrees, and by 60."""
COCKED_RADIANS = 0.35
"""A numeral that tilts so far from those of other dice is on a cocked die."""
SIDE_RADIANS = 1
"""One that tilts so far, beside a level top, is on that die's side."""
LEANING_SIZES = 1.8
"""A die may lean on another whose top is this near its own."""
SECOND_FACE_SIZES = 0.8
"""From the middle of one face of a cocked die to well within the other."""
