"""Everyone who is looking at the table: their dialogs, the commands that their answers give, their views."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from kiosk.engine.cast import active
from kiosk.engine.dialogs import Ask, options
from kiosk.engine.game import Secret
from kiosk.engine.prompts import Answer, Prompt
from kiosk.engine.viewers import SCREEN
from kiosk.engine.words import listed
from kiosk.errors import Refused
from kiosk.pages.campaigns import title_scene
from kiosk.pages.commands import (
    AnyPage,
    Command,
    FixPage,
    Open,
    OpenCampaign,
    Opening,
    Outcome,
    Page,
    PageAction,
    SheetPage,
    Simply,
    Stay,
)
from kiosk.pages.setup.commands import STEPS, GoBack, PageCommand, SetTray
from kiosk.pages.story import summary
from kiosk.pages.tray import unclaimed_scene
from kiosk.storage.event_log import FIRST_ACTION
from kiosk.table import notices
from kiosk.table.dialog import Dialog
from kiosk.table.drafts import read_drafts, write_drafts
from kiosk.table.routing import BACK, Router
from kiosk.table.table import Table
from kiosk.table.tray_view import tray_view
from kiosk.table.views import Notice, Peek, Snapshot, Typing, View, ViewerCommand


class Viewers:
    """The shared screen and each seated phone. Call `refresh` after any change, and then `snapshot`."""

    def __init__(self, table: Table) -> None:
        self._table, self._router = table, Router(table)
        self._screen = Dialog()
        self._dialogs = {SCREEN: self._screen}
        self._campaign = table.campaign
        self._digests: Mapping[str, str] = {}
        self._holders: Mapping[str, str] = {}
        self._peeking: str | None = None
        """Whose hand the shared screen is showing while Peek is held."""

    @property
    def open_pages(self) -> set[AnyPage | None]:
        return {dialog.page for dialog in self._dialogs.values()}

    def start(self) -> None:
        """Open on the first-run set-up, or on the campaign that was last played."""
        if self._table.setup.page:
            self._screen.open(Page.SETUP)
        elif (name := self._table.folder.memory.campaign) is not None:
            self._carry_out(self._screen, OpenCampaign(name))

    def recover(self) -> None:
        """Drop every dialog, and show the recovery page."""
        self._follow_campaign()
        for dialog in self._dialogs.values():
            dialog.reset()
        self._screen.open(Page.RECOVERY)

    def tell_screen(self, error: str) -> None:
        self._screen.error = error

    def receive(self, viewer: str, command: ViewerCommand) -> None:
        """Carry out a viewer's command. A refusal becomes their error."""
        if (dialog := self._dialogs.get(viewer)) is None:
            return
        if isinstance(command, Typing):
            dialog.keep_typing(command.prompt, command.text)
            return
        dialog.commands_seen += 1
        try:
            match command:
                case Answer():
                    dialog.error = ""
                    self._answer(viewer, dialog, command)
                case Peek(held) if viewer == SCREEN:
                    secret = self._secret()
                    self._peeking = secret.name if secret and held else None
                case SetTray() if viewer == SCREEN:
                    self._table.apply(command)
        except Refused as refusal:
            dialog.error = str(refusal)

    def _answer(self, viewer: str, dialog: Dialog, answer: Answer) -> None:
        if not answer.prompt or answer.prompt != dialog.prompt.id:
            raise Refused("The table had just moved on, so that did nothing.")
        dialog.spend_prompt()
        controls = {control.key: control for control in self._controls(viewer, dialog)}
        campaign = self._table.campaign
        if answer.option in controls:
            self._carry_out(dialog, controls[answer.option].value(Ask()))
        elif campaign and any(
            one.key == answer.option for one in campaign.fixables(self._table.viewpoint(viewer))
        ):
            self._carry_out(dialog, Open(FixPage(answer.option)))
        elif (outcome := dialog.answer(partial(self._router.ask, viewer, dialog.page), answer)) is not None:
            self._carry_out(dialog, outcome)

    def _carry_out(self, dialog: Dialog, outcome: Outcome) -> None:
        """Apply an outcome, and move the dialog on. If it is refused, the same question stands."""
        match outcome:
            case Open(page):
                dialog.open(page, self._log_length())
            case Simply.BACK if dialog.page is Page.SETUP and not dialog.top.replies:
                self._carry_out(dialog, GoBack())
            case Simply.BACK:
                dialog.back()
            case Simply.SHOW_DRAFT | Simply.DISCARD_DRAFT:
                dialog.close()
                dialog.top.covered = False
                if outcome is Simply.DISCARD_DRAFT:
                    dialog.close()
            case Stay(command):
                here = dialog.page
                self._apply(dialog, command)
                if here and (self._table.campaign or here is not Page.CAMPAIGNS):
                    dialog.open(here)
            case _:
                self._apply(dialog, outcome)

    def _apply(self, dialog: Dialog, command: Command) -> None:
        before = self._campaign
        try:
            self._table.apply(command)
        finally:
            self._follow_campaign()
        if self._campaign is before:
            dialog.close()
        campaign = self._table.campaign
        if isinstance(command, PageCommand) and self._table.setup.page:
            dialog.open(Page.SETUP)
        elif (
            isinstance(command, Opening)
            and campaign
            and campaign.log.head > FIRST_ACTION
            and not (campaign.state.busy or campaign.manifest.casual)
        ):
            dialog.open(Page.PREVIOUSLY)

    def _follow_campaign(self) -> None:
        """After a change of campaign, drop the old one's dialogs and restore the new one's drafts."""
        if self._campaign is not self._table.campaign:
            self._campaign, self._dialogs = self._table.campaign, {SCREEN: self._screen}
            self._screen.reset()
            self._digests, self._holders = self._campaign.seats.digests if self._campaign else {}, {}
            saved = self._campaign.log.file.note("drafts") if self._campaign else ""
            for viewer, drafts in read_drafts(saved).items():
                self._dialogs.setdefault(viewer, Dialog()).restore(drafts)

    def put_back_file(self) -> None:
        try:
            self._table.put_back_file()
        except Refused as refusal:
            self.tell_screen(str(refusal))
        self._follow_campaign()

    def save_drafts(self) -> None:
        if self._campaign and self._campaign is self._table.campaign:
            drafts = {viewer: dialog.drafts for viewer, dialog in self._dialogs.items()}
            self._campaign.log.file.keep_note("drafts", write_drafts(drafts))

    def _controls(self, viewer: str, dialog: Dialog) -> list[PageAction]:
        setup = self._table.setup
        if dialog.page is Page.SETUP and setup.guiding:  # Only Skip or Finish leaves the guide.
            return [BACK] if dialog.top.replies or setup.page != STEPS[0] else []
        return self._router.controls(viewer, dialog.can_go_back)

    def _log_length(self) -> int:
        return self._table.campaign.log.length if self._table.campaign else 0

    def refresh(self) -> None:
        """Give each seat a dialog, and bring every prompt up to date."""
        if campaign := self._table.campaign:
            self._follow_seats(campaign.seats.digests, campaign.seats.holders)
        recovering = self._screen.page is Page.RECOVERY
        for viewer, dialog in self._dialogs.items():
            if viewer == SCREEN or not recovering:
                self._refresh(viewer, dialog)
        if self._peeking and ((secret := self._secret()) is None or secret.name != self._peeking):
            self._peeking = None

    def _follow_seats(self, digests: Mapping[str, str], holders: Mapping[str, str]) -> None:
        """Keep each phone's dialog while it keeps its seats, and a draft when its seat changes phone."""
        had = {digest: viewer for viewer, digest in self._digests.items()}
        dialogs = {SCREEN: self._screen}
        for viewer, digest in digests.items():
            old = had.get(digest, "")
            kept = all(holders.get(seat) == viewer for seat, one in self._holders.items() if one == old)
            dialogs[viewer] = self._dialogs[old] if kept and old in self._dialogs else Dialog()
        for viewer, dialog in self._dialogs.items():
            for draft in () if dialog in dialogs.values() else dialog.drafts:
                who = draft.page.who if isinstance(draft.page, SheetPage) else None
                seat = who if who and self._holders.get(who) == viewer else viewer
                if heir := dialogs.get(holders.get(seat, "")):
                    heir.adopt(draft)
        self._dialogs, self._digests, self._holders = dialogs, digests, holders

    def _refresh(self, viewer: str, dialog: Dialog) -> None:
        # After another action, a Fix or an undo would change something other than what its page named.
        about_last_action = isinstance(dialog.page, FixPage) or dialog.page is Page.CONFIRM_UNDO
        if about_last_action and dialog.top.opened_at != self._log_length():
            dialog.close()
        while True:
            if viewer == SCREEN and dialog.top.covered:
                dialog.open(Page.COVERED_DRAFT)
            flow = partial(self._router.ask, viewer, dialog.page)
            # The shared screen must show a result, and not go back to what someone left there.
            if (
                dialog.refresh(flow)
                if viewer == SCREEN
                else dialog.refresh_patiently(flow, self._log_length())
            ):
                return
            assert dialog.page is not None, "The game's own turn always has a question."
            dialog.close()

    def _secret(self) -> Secret | None:
        campaign = self._table.campaign
        return campaign.turn(self._table.viewpoint()).secret if campaign and not self._screen.page else None

    def snapshot(self) -> Snapshot:
        """Return every viewer's view with the seats that they belong to. It changes nothing."""
        campaign = self._table.campaign
        views = {viewer: self._view(viewer, dialog) for viewer, dialog in self._dialogs.items()}
        if campaign is None:
            return Snapshot(views)
        edition = campaign.log.length if campaign.state.story.night_is_over else 0
        return Snapshot(views, campaign.seats.digests, campaign.log.file.path, campaign.recap_code, edition)

    def _view(self, viewer: str, dialog: Dialog) -> View:
        table, campaign = self._table, self._table.campaign
        view = View(
            scene=dialog.scene or title_scene(),
            prompt=dialog.prompt,
            commands_seen=dialog.commands_seen,
            screen=table.setup.settings.screen if viewer == SCREEN else None,
        )
        if self._screen.page is Page.RECOVERY:
            waiting = replace(
                view, scene=self._screen.scene or view.scene, prompt=Prompt("one", "Waiting for the kiosk")
            )
            return view if viewer == SCREEN else waiting
        own = [Notice(dialog.error, "error")] if dialog.error else []
        if (
            dialog.page
            and not isinstance(dialog.page, FixPage)
            and (question := self._router.waiting_for(viewer))
        ):
            own.append(Notice(f"The table is waiting for you: {question}", "waiting"))
        shared = notices.for_viewer(table, viewer, in_a_page=dialog.page is not None)
        view = replace(
            view,
            controls=options(self._controls(viewer, dialog)),
            notices=(*own, *(notice for notice in shared if notice.text != dialog.error)),
        )
        if campaign is None:
            return view
        manifest, game, state, viewpoint = (
            campaign.manifest,
            campaign.game,
            campaign.state,
            table.viewpoint(viewer),
        )
        throw = table.tray.unclaimed_throw if viewer == SCREEN and not state.busy else None
        view = replace(
            view,
            game=manifest.key,
            title=manifest.title,
            look=manifest.look,
            deals=manifest.plays_with[0] == "cards",
            campaign=campaign.name,
            scene=dialog.scene or (unclaimed_scene(throw) if throw else game.scene(state, viewpoint)),
            history=campaign.history.recent,
        )
        if viewer != SCREEN:
            played = (one for one in active(state.cast) if viewpoint.seat_of(one) == viewer)
            sheets = tuple(game.sheet(state, one, True) for one in played if not manifest.casual)
            opening = self._screen.page is Page.PREVIOUSLY or campaign.recall.is_between_sittings
            previously = (
                summary(game, state, campaign.recall)
                if opening and not (dialog.can_go_back or manifest.casual)
                else None
            )
            return replace(
                view,
                seat=listed(
                    campaign.seat_name(seat) for seat, holder in viewpoint.phones.items() if holder == viewer
                ),
                sheets=sheets,
                previously=previously,
            )
        secret = self._secret()
        if secret and secret.name != self._peeking:
            secret = Secret(secret.name)
        return replace(
            view, tray=tray_view(table.tray) if table.setup.works("camera") else None, secret=secret
        )
