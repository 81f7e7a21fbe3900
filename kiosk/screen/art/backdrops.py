"""What lies behind each game. Soft things are drawn small and enlarged, which keeps the first frame quick."""

import math
import random

import pygame
from pygame import Surface

from kiosk.screen.art.shapes import Colour, Size, svg


def _glow(size: Size, inner: Colour, outer: Colour, centre: tuple[int, int], over: str = "") -> Surface:
    body = (
        '<defs><radialGradient id="glow" gradientUnits="userSpaceOnUse" '
        f'cx="{centre[0]}" cy="{centre[1]}" r="85"><stop offset="0" stop-color="{inner}"/>'
        f'<stop offset="1" stop-color="{outer}"/></radialGradient></defs>'
        f'<rect x="-5" y="-5" width="110" height="110" fill="url(#glow)"/>{over}'
    )
    small = Surface((160, 160), 0, 32)
    small.blit(svg(body, small.size, "0 0 100 100"))
    return pygame.transform.smoothscale(small, size)


def baize(size: Size) -> Surface:
    return _glow(size, "#17695a", "#04191b", (50, 36))


def city_night(size: Size) -> Surface:
    """Light through a blind, over a skyline."""
    slats = "".join(
        f"M{30 - row * 2} {row * 9 - 2}L104 {row * 9 - 30}v5L{30 - row * 2} {row * 9 + 2}z"
        for row in range(9)
    )
    backdrop = _glow(
        size, "#2b3140", "#07080c", (66, 22), f'<path d="{slats}" fill="#ffe9b8" fill-opacity=".045"/>'
    )
    width, height = size
    unit = max(2, min(size) / 100)
    chance = random.Random(2003)
    for wall, tallest in (("#11141c", 52), ("#08090d", 34)):
        x = 0.0
        while x < width:
            tower = pygame.Rect(
                x, 0, chance.uniform(7, 14) * unit, chance.uniform(tallest / 2, tallest) * unit
            )
            tower.bottom = height
            backdrop.fill(wall, tower)
            backdrop.fill(wall, tower.inflate(-4 * unit, 0).move(0, -2.5 * unit))
            for _ in range(4):
                column, row = chance.randrange(1, int(tower.width / unit / 2)), chance.randrange(1, 8)
                backdrop.fill(
                    "#1d1a15",
                    (x + column * 2 * unit - unit / 2, tower.y + row * 3 * unit, unit * 0.8, unit * 1.3),
                )
            x += tower.width - 1
    return backdrop


def sunburst(size: Size) -> Surface:
    backdrop = _glow(size, "#fff3b8", "#ffb92e", (50, 42))
    rays = Surface(size, 0, 32)
    centre, reach = pygame.Vector2(size[0] / 2, size[1] * 0.42), math.hypot(*size)
    for angle in range(0, 360, 15):
        edges = (centre + pygame.Vector2(reach, 0).rotate(angle + turn) for turn in (0, 7.5))
        pygame.draw.polygon(rays, (0, 9, 22), [centre, *edges])
    backdrop.blit(rays, special_flags=pygame.BLEND_RGB_ADD)
    return backdrop
