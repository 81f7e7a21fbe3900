"""Criminal Element, as the table sees it."""

from kiosk.games.criminal_element import dealing, menu, moves, showdown, showing, turns
from kiosk.games.criminal_element.characters import Character
from kiosk.games.criminal_element.events import EVENTS
from kiosk.games.criminal_element.state import State
from kiosk.games.game import Game

GAME = Game(
    key="criminal-element",
    plays_with="cards",
    blank=State(),
    events=EVENTS,
    found=menu.found,
    follow=showdown.follow,
    due=dealing.due,
    fixables=dealing.fixables,
    turn=turns.turn,
    menu=menu.menu,
    scene=showing.scene,
    sheets=showing.own_sheets,
    newcomer=lambda name: Character(name=name),
    enlist=moves.enlist,
    new_night=moves.new_night,
)
