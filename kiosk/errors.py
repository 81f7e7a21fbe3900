"""The one error that people are meant to read."""


class Refused(Exception):
    """Something was not done and nothing changed. The message names the cause, in a player's words."""
