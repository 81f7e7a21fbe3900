"""Short sounds, where there is something to play them on."""

import logging

import pygame

from kiosk_assets import ASSETS

log = logging.getLogger(__name__)


class Speaker:
    """Opens the sound device at the first sound, so launch never waits for it."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted
        self._sounds: dict[str, pygame.Sound] = {}

    def play(self, name: str) -> None:
        if not self._wanted:
            return
        try:
            if name not in self._sounds:
                pygame.mixer.init(buffer=1024)
                self._sounds[name] = pygame.Sound(ASSETS / "sounds" / f"{name}.wav")
            self._sounds[name].play()
        except pygame.error as error:
            log.warning("Playing on without sound: %s", error)
            self._wanted = False

    def close(self) -> None:
        self._sounds.clear()
        pygame.mixer.quit()
