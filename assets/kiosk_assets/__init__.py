"""Fonts, sounds, nets and ready-made characters, each beside its licence."""

from pathlib import Path

ASSETS = Path(__file__).parent
