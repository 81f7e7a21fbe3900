"""One viewer's place in a flow, and the prompt that it has reached."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from kiosk.errors import Refused
from kiosk.games.asking import Ask, Choice, Pending, Reply, objection
from kiosk.games.events import Events
from kiosk.games.game import giving
from kiosk.games.prompts import Answer, Prompt
from kiosk.games.scenes import Scene


@dataclass(frozen=True)
class Aside:
    """A flow's way of opening a page, such as "menu" or "phones", in place of the game's own question."""

    page: str


Chore = Callable[[], object]
"""Something for the table to do once the flow has finished, since a flow itself may change nothing."""
Outcome = Events | Chore | Aside
Flow = Callable[[Ask], Outcome]
Action = Choice[Flow]


def doing(chore: Chore) -> Flow:
    return giving(chore)


def closing_with(label: str) -> Action:
    """A way out of a page that changes nothing."""
    return Choice(label, giving(()))


def then_back_to(page: str, chore: Chore) -> Chore:
    """Most chores close their dialog. This one leaves its page open."""

    def both() -> Aside:
        chore()
        return Aside(page)

    return both


def opening(page: str) -> Flow:
    return giving(Aside(page))


class Dialog:
    def __init__(self) -> None:
        self.page: str | None = None
        self.opened_at = 0
        """The length of the log when the page was opened."""
        self.error = ""
        self.commands_seen = 0
        self.prompt = Prompt("one", "")
        self._subject: object = None
        self._replies: list[Reply] = []

    @property
    def is_deep(self) -> bool:
        """Whether there is anywhere to go Back to."""
        return bool(self._replies or self.page)

    def turn_to(self, page: str | None, length: int = 0) -> None:
        self.page, self.opened_at, self._replies = page, length, []

    def back(self) -> None:
        if self._replies:
            self._replies.pop()
        else:
            self.turn_to(None)

    def spend(self) -> None:
        """Let no second answer name the present prompt."""
        self.prompt = replace(self.prompt, id="")

    def refresh(self, flow: Flow) -> tuple[bool, Scene | None]:
        """Find the present prompt, dropping replies that the state has overtaken. False if there is none."""
        while True:
            ask = Ask(self._replies)
            try:
                flow(ask)
            except Pending as pending:
                del self._replies[ask.used :]
                unchanged = replace(self.prompt, id="") == pending.prompt and self._subject == ask.subject
                if not (unchanged and self.prompt.id):
                    self.prompt, self._subject = replace(pending.prompt, id=secrets.token_hex(6)), ask.subject
                return True, ask.scene
            except Refused:
                pass
            # Old replies must never finish a flow by themselves, so the last question is put again.
            if not ask.used:
                return False, None
            del self._replies[ask.used - 1 :]

    def answer(self, flow: Flow, answer: Answer, carry_out: Callable[[Outcome], None]) -> None:
        """Take one more reply. If that is refused, at any point, the same question stands."""
        if why := objection(self.prompt, answer):
            raise Refused(why)
        place = self.page, self.opened_at, self._replies
        replies = [*self._replies, (self._subject, self.prompt.title, answer)]
        try:
            outcome = flow(Ask(replies))
        except Pending:
            self._replies = replies
            return
        self.turn_to(None)
        try:
            carry_out(outcome)
        except Refused:
            self.page, self.opened_at, self._replies = place
            raise
