"""Risus, as the table sees it."""

from kiosk.games.game import Game
from kiosk.games.risus import menu, moves, scoring, setup, showing, throws, turns
from kiosk.games.risus.characters import Character
from kiosk.games.risus.events import EVENTS
from kiosk.games.risus.state import State

GAME = Game(
    key="risus",
    plays_with="dice",
    blank=State(),
    events=EVENTS,
    found=menu.found,
    follow=scoring.follow,
    due=throws.due,
    fixables=throws.fixables,
    turn=turns.turn,
    menu=menu.menu,
    scene=showing.scene,
    sheets=showing.own_sheets,
    newcomer=lambda name: Character(name=name),
    enlist=moves.enlist,
    new_night=moves.new_night,
    claim=setup.claim,
)
