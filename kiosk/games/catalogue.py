"""The games on offer. Each is imported only when a campaign of it is opened, which keeps launch quick."""

from importlib import import_module
from types import ModuleType
from typing import Any

from kiosk.games.game import Game, GameKey

TITLES: dict[GameKey, str] = {"criminal-element": "Criminal Element", "risus": "Risus"}
BLURBS: dict[GameKey, str] = {
    "criminal-element": "Noir heists, with cards",
    "risus": "Anything goes, with dice",
}


def module(key: GameKey, name: str) -> ModuleType:
    """Import one of the modules that every game has: "game", "characters" or "luck"."""
    return import_module(f"kiosk.games.{key.replace('-', '_')}.{name}")


def load(key: GameKey) -> Game[Any]:
    game: Game[Any] = module(key, "game").GAME
    return game
