"""Risus in sentences that everyone may read: a hidden foe's totals are told, but never its dice."""

from collections.abc import Iterable
from itertools import groupby

from kiosk.games.risus.state import Exchange, Fighter, Loss, Side, State, Throw
from kiosk.games.words import dice, listed


def _entrant(state: State, fighter: Fighter) -> str:
    character, skill = state.character(fighter.who), state.skill(fighter)
    rating = "" if character.hidden or not skill.dice else f" {skill.now}"
    return f"{character.name} ({skill.name}{rating})"


def matchup(state: State) -> str:
    bout = state.fight
    camps = groupby(sorted(bout.sides, key=lambda side: side.camp), lambda side: side.camp)
    parties = [listed(_entrant(state, one) for side in sides for one in side.fighters) for _, sides in camps]
    if bout.kind == "Check":
        parties.append(f"difficulty {bout.difficulty}")
    return f"{bout.kind}: {' against '.join(parties)}"


def thrower(state: State, throw: Throw) -> str:
    return listed(state.character(who).name for who in throw.owners)


def throw(state: State, thrown: Throw) -> str:
    faces = "" if state.is_secret(thrown) or not thrown.faces else " ".join(map(str, thrown.faces)) + " for "
    return f"{faces}{thrown.points} ({thrown.source})"


def losses(state: State, lost: Iterable[Loss]) -> str:
    return listed(f"{state.character(loss.who).name} loses {dice(loss.dice)}" for loss in lost)


def headline(state: State, last: Exchange) -> str:
    bout, first = state.fight, last.scores[0]
    if bout.kind == "Check":
        return f"{first.name} {'succeeds' if last.winners else 'fails'}"
    if bout.kind == "Advancement":
        outcome = "gains a die" if last.winners else "stays as it is"
        return f"{first.name}'s {bout.sides[0].leader.skill} {outcome}"
    winners = [score.name for score in last.scores if score.side in last.winners]
    return f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} tie"


def reckoning(state: State, last: Exchange) -> str:
    """The figures behind the headline."""
    if state.fight.kind == "Advancement":
        return "every die is even" if last.winners else "an odd die came up"
    if state.fight.kind == "Check":
        return f"{last.scores[0].points} against {state.fight.difficulty}"
    ranked = sorted(last.scores, key=lambda score: (score.side not in last.winners, -score.points))
    figures = f"{ranked[0].points} to {ranked[1].points}" + (" at best" if len(ranked) > 2 else "")
    return f"{figures}; {losses(state, last.losses)}" if last.losses else figures


def exchange(state: State, last: Exchange) -> str:
    ruling = "The Director overrides. " if last.overruled else ""
    return f"{ruling}{headline(state, last)}: {reckoning(state, last)}."


def victory(state: State) -> str:
    victors: list[Side] = [state.fight.side(key) for key in state.fight.victors or ()]
    if not victors:
        return "Nobody is left standing"
    return f"{listed(map(state.name, victors))} {'wins' if len(victors) == 1 else 'win'} the Combat"
