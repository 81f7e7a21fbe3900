"""`kiosk demo`."""

import re
from pathlib import Path
from typing import Annotated

import typer

SIDES = range(320, 4097)


def demo(
    screenshots: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each step as a PNG, without waiting, and exit.")
    ] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="The screen's size in pixels.")] = "1280x720",
) -> None:
    """Play a night of both games on mock hardware."""
    match = re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", size.strip().lower())
    pixels = (int(match[1]), int(match[2])) if match else (0, 0)
    if not all(side in SIDES for side in pixels):
        wanted = f"a width and height from {SIDES[0]} to {SIDES[-1]}, such as 1280x720"
        raise typer.BadParameter(f"{size!r} is not {wanted}.", param_hint="--size")
    from kiosk.demo import player

    if screenshots is None:
        player.play(pixels)
        return
    for path in player.save_screens(screenshots, pixels):
        typer.echo(path)
