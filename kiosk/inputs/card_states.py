"""The states of the card input, and what moves it from one to another."""

from enum import Enum, auto


class State(Enum):
    FOLLOWING = auto()
    """Hands count as soon as the evidence is whole."""
    CLEARING = auto()
    """The last hands' cards are still on the tray."""
    CALLING = auto()
    """Someone has said that the hands are complete, and the showdown has yet to be called."""
    CALLED = auto()
    """Someone has said that the hands are complete. They count once the cards are still."""
    DEALT_AGAIN = auto()
    """Someone has said that the face-up cards which have gone are no longer part of the hands."""
    UNDONE = auto()
    """The cards lie as they did at an undo, and are not read again unasked."""


TRANSITIONS = {
    (State.FOLLOWING, "old cards"): State.CLEARING,
    (State.FOLLOWING, "pressed"): State.CALLED,
    (State.FOLLOWING, "pressed early"): State.CALLING,
    (State.CALLING, "saved"): State.CALLED,
    (State.CALLING, "camera lost"): State.FOLLOWING,
    (State.CALLING, "new hands"): State.FOLLOWING,
    (State.CALLING, "undo"): State.UNDONE,
    (State.FOLLOWING, "undo"): State.UNDONE,
    (State.FOLLOWING, "dealt again"): State.DEALT_AGAIN,
    (State.CLEARING, "no old cards"): State.FOLLOWING,
    (State.CLEARING, "undo"): State.UNDONE,
    (State.CALLED, "saved"): State.FOLLOWING,
    (State.CALLED, "another back"): State.FOLLOWING,
    (State.CALLED, "camera lost"): State.FOLLOWING,
    (State.CALLED, "new hands"): State.FOLLOWING,
    (State.CALLED, "undo"): State.UNDONE,
    (State.CALLED, "dealt again"): State.DEALT_AGAIN,
    (State.DEALT_AGAIN, "saved"): State.FOLLOWING,
    (State.DEALT_AGAIN, "faces changed"): State.FOLLOWING,
    (State.DEALT_AGAIN, "undo"): State.UNDONE,
    (State.UNDONE, "dealt again"): State.DEALT_AGAIN,
    (State.UNDONE, "faces changed"): State.FOLLOWING,
    (State.UNDONE, "saved"): State.FOLLOWING,
    (State.UNDONE, "corrected"): State.FOLLOWING,
    (State.UNDONE, "pressed"): State.CALLED,
}
"""Any other event leaves the state as it is."""
