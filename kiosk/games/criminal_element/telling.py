"""Criminal Element in sentences that everyone may read: never a discard, nor a hidden foe's ranks."""

from kiosk.games.cards import spell_all
from kiosk.games.criminal_element.hands import LIMIT, total
from kiosk.games.criminal_element.state import Hand, Rules, State
from kiosk.games.words import counted, dotted, listed

NAMELESS_TRAIT = " "
"""A quick foe's. No Trait that a person names can be blank."""


def rules(chosen: Rules) -> str:
    return ", ".join(
        [
            "one shared deck" if chosen.shared_deck else "a deck each",
            "jokers wild" if chosen.wild_jokers else "no jokers",
            "fewer cards win a tie" if chosen.fewer_cards_win else "a tie is a stand-off",
            "open hands" if chosen.open_hands else "hidden hands",
        ]
    )


def approach(hand: Hand, known: bool) -> str:
    """Such as "Safecracker 3 · Knack"."""
    if hand.trait == NAMELESS_TRAIT:
        return counted(hand.rank, "extra card")
    rank = f" {hand.rank}" if known else ""
    return dotted(hand.trait + rank if hand.trait else "No Trait", hand.edge)


def matchup(state: State) -> str:
    conflict = state.table
    sides = [
        f"{state.name(hand.who)} ({approach(hand, not state.character(hand.who).hidden)})"
        for hand in conflict.hands
    ]
    if conflict.target is not None:
        sides = [listed(sides), f"a total of {conflict.target}"]
    elif conflict.crew:
        sides = [listed(sides[:-1]), sides[-1]]
    return f"Conflict: {' against '.join(sides)}"


def holding(state: State, hand: Hand) -> str:
    """Only for a hand that has been turned over."""
    if hand.typed_total is not None:
        return f"{state.name(hand.who)} shows {hand.typed_total} (typed)"
    sources = listed(dict.fromkeys(dealt.source for dealt in hand.cards))
    return f"{state.name(hand.who)} shows {spell_all(hand.kept)} for {total(hand.kept)} ({sources})"


def headline(state: State) -> str:
    conflict = state.table
    winners, tied = conflict.those_who("wins"), conflict.those_who("ties")
    names = listed(state.name(verdict.who) for verdict in winners)
    verb = "succeed" if conflict.those_who("opposes") or conflict.target is not None else "win"
    if len(winners) > 1:
        return f"{names} {verb}"
    if winners:
        return f"{names} {verb}s" + (f" by {winners[0].margin}" if winners[0].margin else "")
    if tied:
        return f"Stand-off at {tied[0].total}"
    for opposing in conflict.those_who("opposes"):
        if opposing.total <= LIMIT or conflict.overruled:
            return f"{state.name(opposing.who)} beats them all"
    if len(conflict.hands) == 1:
        only = conflict.verdicts[0]
        return f"{state.name(only.who)} fails" + (f" by {only.margin}" if only.margin else "")
    if all(one.total > LIMIT for one in conflict.verdicts):
        return "All bust: nobody succeeds"
    return "Nobody succeeds"
