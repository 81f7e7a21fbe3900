"""Bytes from a serial port, cut into lines."""

import codecs
import re

LONGEST_LINE = 128
_UNDECODABLE = "\ufffd"
_NOISE = "".join(map(chr, range(33))) + "\x7f" + _UNDECODABLE


class Lines:
    """Holds one unfinished line at most, however the bytes are split and however many come."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""

    def feed(self, data: bytes) -> list[str]:
        """Return the lines that `data` ends with CR, LF or both, less noise at their ends.

        Empty and over-long lines are dropped. Feed no bytes to say that the port has gone quiet.
        """
        if not data and _UNDECODABLE in self._unfinished:
            self._unfinished = ""  # Boot noise has no line ending, and would spoil the first real line.
            self._decoder.reset()
        *finished, unfinished = re.split("[\r\n]", self._unfinished + self._decoder.decode(data))
        self._unfinished = unfinished[: LONGEST_LINE + 1]
        lines = (line.strip(_NOISE) for line in finished if len(line) <= LONGEST_LINE)
        return [line for line in lines if line]
