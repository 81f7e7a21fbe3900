"""What is shown when a view cannot be drawn. It leans on as little of the rest as it can."""

import pygame
from pygame import Rect, Surface

from kiosk.screen.canvas import Target
from kiosk.screen.draft import Choice
from kiosk.screen.motion import Sprite
from kiosk.screen.panel import Panel

APOLOGY = "This page could not be drawn. Nothing is lost, and the fault is in the log."


def recovery_screen(size: tuple[int, int], panel: Panel) -> tuple[list[Sprite], list[Target]]:
    """The question in plain words, with what the buttons do and the controls, any of which leads away."""
    pygame.font.init()
    width, height = size
    font = pygame.Font(None, max(12, min(size) // 17))
    picture = Surface(size, 0, 32)
    picture.fill("#20242e")
    buttons = ", ".join(f"{button.capitalize()}: {label}" for button, label in panel.labels.items() if label)
    text = f"{APOLOGY}\n\n{panel.draft.prompt.title}\n{buttons}"
    picture.blit(
        font.render(_ascii(text), True, "white", wraplength=width * 9 // 10), (width // 20, height // 12)
    )
    ways_out = [Choice("option", control) for key in ("undo", "menu") if (control := panel.control(key))]
    if panel.draft.highlighted:
        ways_out.append(panel.draft.highlighted)
    targets = []
    for place, choice in enumerate(ways_out):
        rect = Rect(width * (0.05 + 0.31 * place), height * 0.72, width * 0.28, height * 0.18)
        picture.fill("#d8dbe4", rect)
        label = font.render(_ascii(choice.option.label), True, "black", wraplength=rect.width)
        picture.blit(label, label.get_rect(center=rect.center))
        targets.append(Target(rect, choice.option.key, choice.option.label, choice))
    return [Sprite(picture, picture.get_rect())], targets


def _ascii(text: str) -> str:
    """The text itself may be what could not be drawn."""
    return text[:400].replace("\0", " ").encode("ascii", "replace").decode()
