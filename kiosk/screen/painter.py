"""Paints sprites over a backdrop, touching only the pixels that have changed."""

from pygame import Rect, Surface

from kiosk.screen.motion import Motion, Placed, Sprite

MOST_PATCHES = 6


class Painter:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self._backdrop: Surface | None = None
        self._sprites: list[Sprite] = []
        self._placed: list[Placed] = []
        self._moving: dict[int, Motion] = {}
        self._stale: list[Rect] = []

    @property
    def moving(self) -> bool:
        return bool(self._moving)

    def set(self, backdrop: Surface, sprites: list[Sprite], now: float) -> None:
        before = {(picture, tuple(rect)) for picture, rect in self._placed}
        after = {(picture, tuple(rect)) for picture, rect, _ in sprites}
        self._stale += [Rect(place) for _, place in before ^ after]
        if backdrop is not self._backdrop:
            self._stale = [self.surface.get_rect()]
        self._backdrop, self._sprites = backdrop, sprites
        self._placed = [(picture, rect) for picture, rect, _ in sprites]
        self._moving = {
            index: motion
            for index, (_, _, motion) in enumerate(sprites)
            if motion and now < motion.start + motion.seconds
        }

    def paint(self, now: float) -> list[Rect]:
        """Bring the surface up to date, and return the patches that were painted."""
        self._advance(now)
        if not self._stale or self._backdrop is None:
            return []
        patches = _merged(self._stale, self.surface.get_rect())
        self._stale = []
        for patch in patches:
            self.surface.set_clip(patch)
            self.surface.blit(self._backdrop)
            self.surface.fblits(self._placed)
        self.surface.set_clip(None)
        return patches

    def _advance(self, now: float) -> None:
        for index, (start, seconds, pose) in list(self._moving.items()):
            picture, rect, _ = self._sprites[index]
            if now < start + seconds:
                placed = pose(picture, rect, max(0.0, (now - start) / seconds))
            else:
                placed = (picture, rect)
                del self._moving[index]
            if placed != self._placed[index]:
                self._stale += (self._placed[index][1], placed[1])
                self._placed[index] = placed


def _merged(rects: list[Rect], whole: Rect) -> list[Rect]:
    patches: list[Rect] = []
    for rect in rects:
        while (touched := rect.collidelist(patches)) >= 0:
            rect = rect.union(patches.pop(touched))
        patches.append(rect)
        if len(patches) > MOST_PATCHES:
            patches = [rects[0].unionall(rects)]
            break
    return [inside for patch in patches if (inside := patch.clip(whole))]
