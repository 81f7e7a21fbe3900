"""Gathers the commands, and turns a refusal into a message."""

import sys

import typer

from kiosk.errors import Refused

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def main() -> None:
    try:
        app()
    except Refused as refusal:
        sys.exit(f"kiosk: {refusal}")
