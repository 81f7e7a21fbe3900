"""Starting, opening and restoring campaigns."""

from functools import partial
from pathlib import Path

from kiosk.games import catalogue
from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import check_names, spare_names
from kiosk.games.game import GameKey
from kiosk.games.scenes import PageScene
from kiosk.table.dialog import Action, Aside, Chore, Outcome, doing
from kiosk.table.room import Room, Unopened
from kiosk.table.saves.backups import Backups
from kiosk.table.saves.chronicle import fold
from kiosk.table.saves.folder import campaign_names, campaign_path
from kiosk.table.views import TitleScene
from kiosk_assets import ASSETS


def resume(room: Room, name: str) -> Aside | None:
    """Open a campaign. One that was left in mid-conflict goes straight on; any other is recapped first."""
    room.open(name)
    return Aside("recap") if room.play and room.play.chronicle.can_undo and not room.play.state.busy else None


def choose(room: Room, ask: Ask) -> Outcome:
    if room.unopened:
        return _unopened(room, room.unopened, ask)
    ask.scene = TitleScene()
    others = [name for name in campaign_names(room.folder.path) if not room.play or name != room.play.name]
    quick: list[Action] = [
        Choice(f"Play {title}", partial(_found, room, key, True), catalogue.BLURBS[key], minor=bool(others))
        for key, title in catalogue.TITLES.items()
    ]
    saved: list[Action] = [
        Choice(name, doing(partial(resume, room, name)), "Resume", key=f":open:{name}") for name in others
    ]
    new: Action = Choice("New campaign…", partial(_new, room), minor=True)
    return ask.one("What are we playing?", [*saved, *quick, new])(ask)


def _new(room: Room, ask: Ask) -> Outcome:
    games = [Choice(title, key, catalogue.BLURBS[key]) for key, title in catalogue.TITLES.items()]
    return _found(room, ask.one("Which game?", games), False, ask)


def _found(room: Room, key: GameKey, quick: bool, ask: Ask) -> Chore:
    game, taken = catalogue.load(key), campaign_names(room.folder.path)
    name = spare_names(taken, catalogue.TITLES[key], 1)[0]
    if not quick:
        name = ask.text("What is the campaign called?", name)
        check_names([*taken, name], "campaign")
    events = game.found(ask, quick, room.dealer.deals)
    casts = [Choice("Ready-made characters", True), Choice("We will make our own", False)]
    if quick or ask.one("Who is in it?", casts):
        from kiosk.table.roster import enlisting, read_roster  # Here, since most launches never need it.

        ready_made = read_roster(ASSETS / "characters" / f"{key}.toml", key)
        events = [*events, *enlisting(game, fold(game.blank, events), ready_made)]

    def start() -> None:
        room.folder.create(name, key)
        room.open(name)
        room.act(events)

    return start


def _unopened(room: Room, campaign: Unopened, ask: Ask) -> Outcome:
    def restore(copy: Path) -> Aside | None:
        Backups(campaign_path(room.folder.path, campaign.name)).restore(copy)
        return resume(room, campaign.name)

    actions: list[Action] = [
        Choice("Try again", doing(partial(resume, room, campaign.name))),
        Choice("Play something else", doing(room.close)),
    ]
    lines: tuple[str, ...] = (campaign.why,)
    if campaign.backup:
        actions.insert(0, Choice("Restore the backup", doing(partial(restore, campaign.backup))))
        steps = Backups.length_of(campaign.backup)
        lines += (
            f"The newest sound backup holds its first {steps} steps.",
            "Restoring keeps the damaged file too.",
        )
    ask.scene = PageScene(f"{campaign.name} would not open", lines)
    return ask.one("What now?", actions)(ask)
