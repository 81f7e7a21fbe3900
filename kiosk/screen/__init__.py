"""The shared screen: draws views with pygame, and sends commands. It knows no rules."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Standard output may be promised to JSON.
