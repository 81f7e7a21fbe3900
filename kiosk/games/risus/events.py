"""Everything that can happen in a Risus campaign."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from kiosk.games.cast import including, lasting
from kiosk.games.events import Event, Line
from kiosk.games.risus import telling
from kiosk.games.risus.characters import Character
from kiosk.games.risus.state import Bout, Exchange, Fighter, Loss, Rules, Side, State, Throw, Unscored
from kiosk.games.words import listed

EXCHANGES_KEPT = 4


def _losing(state: State, losses: Iterable[Loss]) -> State:
    """House rule: extra dice are lost first."""
    for loss in losses:
        fighter = next(fighter for fighter in state.fight.fighters if fighter.who == loss.who)
        from_extra = min(loss.dice, fighter.extra)
        skill = state.skill(fighter)
        character = state.character(loss.who).with_skill(
            replace(skill, lost=skill.lost + loss.dice - from_extra)
        )
        bout = state.fight.with_fighter(replace(fighter, extra=fighter.extra - from_extra))
        state = replace(state, cast=including(state.cast, character), bout=bout)
    return state


def _gathered(state: State) -> State:
    """The dice on the table are done with, so whoever threw them throws afresh next time."""
    throwers = {who: state.rolls_made.get(who, 0) + 1 for throw in state.fight.throws for who in throw.owners}
    bout = replace(state.fight, rolling=(), throws=())
    return replace(
        state, bout=bout, rolls=state.rolls + bool(throwers), rolls_made=state.rolls_made | throwers
    )


@dataclass(frozen=True)
class RulesSet(Event[State]):
    rules: Rules

    def apply(self, state: State) -> State:
        return replace(state, rules=self.rules)

    def tell(self, after: State) -> str:
        return f"Playing by the {'full' if self.rules.full else 'basic'} rules."


@dataclass(frozen=True)
class CharacterSaved(Event[State]):
    character: Character
    what: str = "was saved"

    def apply(self, state: State) -> State:
        fighting = state.bout and state.bout.fighter(self.character.id)
        unscored = None if fighting else state.unscored
        return replace(state, cast=including(state.cast, self.character), unscored=unscored)

    def tell(self, after: State) -> str:
        return f"{self.character.name} {self.what}."


@dataclass(frozen=True)
class NightBegun(Event[State]):
    weight = "night"

    def apply(self, state: State) -> State:
        cast = tuple(replace(character, shots_spent=0) for character in state.cast)
        return replace(state, cast=cast, night=state.night + 1)

    def tell(self, after: State) -> str:
        return f"Night {after.night}"


@dataclass(frozen=True)
class Begun(Event[State]):
    bout: Bout
    quick_foes: tuple[Character, ...] = ()
    weight = "heading"

    def apply(self, state: State) -> State:
        return replace(state, cast=including(state.cast, *self.quick_foes), bout=self.bout)

    def tell(self, after: State) -> str:
        return telling.matchup(after)


@dataclass(frozen=True)
class Paired(Event[State]):
    """It is these sides' turn to roll. An attacker with nobody rolling has yet to choose a target."""

    attacker: int | None
    rolling: tuple[int, ...]

    def apply(self, state: State) -> State:
        bout = replace(state.fight, attacker=self.attacker, rolling=self.rolling, turn_taken=False)
        if self.attacker is not None and self.rolling:
            bout = bout.with_side(replace(bout.side(self.attacker), target=self.rolling[1]))
        return replace(state, bout=bout)


@dataclass(frozen=True)
class Thrown(Event[State]):
    throw: Throw

    def apply(self, state: State) -> State:
        bout = replace(state.fight, throws=(*state.fight.throws, self.throw))
        return replace(state, bout=bout, unscored=None)

    def tell(self, after: State) -> str:
        return f"{telling.thrower(after, self.throw)} threw {telling.throw(after, self.throw)}."


@dataclass(frozen=True)
class ThrowFixed(Event[State]):
    place: int
    was: Throw
    throw: Throw
    weight = "ruling"

    def apply(self, state: State) -> State:
        throws = tuple(
            self.throw if place == self.place else old for place, old in enumerate(state.fight.throws)
        )
        return replace(state, bout=replace(state.fight, throws=throws))

    def tell(self, after: State) -> str:
        who = telling.thrower(after, self.throw)
        if self.throw.count < self.was.count:
            return f"Re-roll: {who} picked up a cocked die."
        return f"Fix: {who} threw {telling.throw(after, self.throw)}, not {telling.throw(after, self.was)}."


@dataclass(frozen=True)
class Scored(Event[State]):
    exchange: Exchange
    owing: int | None = None

    def apply(self, state: State) -> State:
        bout = state.fight
        before = Unscored(bout, tuple(state.character(one.who) for one in bout.fighters), state.rolls_made)
        tested = [
            state.character(fighter.who).with_skill(replace(state.skill(fighter), tested=True))
            for key in bout.rolling
            for fighter in state.standing(bout.side(key))
        ]
        if bout.attacker is not None:
            bout = bout.with_side(replace(bout.side(bout.attacker), vengeance=False))
        past = (*bout.past, self.exchange)[-EXCHANGES_KEPT:]
        bout = replace(bout, past=past, turn_taken=True, owing=self.owing, unpaid=True)
        state = replace(state, cast=including(state.cast, *tested), bout=bout, unscored=before)
        return _losing(_gathered(state), self.exchange.losses)

    def lines(self, after: State) -> list[Line]:
        return [
            Line(telling.exchange(after, self.exchange), "ruling" if self.exchange.overruled else "outcome")
        ]


@dataclass(frozen=True)
class Reopened(Event[State]):
    """The last score, and all that followed from it, is taken back so that it can be made again."""

    def apply(self, state: State) -> State:
        assert state.unscored is not None
        then, cast = state.unscored, including(state.cast, *state.unscored.characters)
        return replace(
            state, cast=cast, bout=then.bout, rolls=state.rolls - 1, rolls_made=then.rolls_made, unscored=None
        )


@dataclass(frozen=True)
class DamageTaken(Event[State]):
    loss: Loss
    volunteered: bool
    weight = "result"

    def apply(self, state: State) -> State:
        bout = state.fight
        assert bout.owing is not None
        team = bout.side(bout.owing)
        bout = bout.with_side(replace(team, vengeance=team.vengeance or self.volunteered))
        last = replace(
            bout.past[-1], losses=(self.loss,), volunteer=self.loss.who if self.volunteered else None
        )
        bout = replace(bout, owing=None, past=(*bout.past[:-1], last))
        return _losing(replace(state, bout=bout), [self.loss])

    def tell(self, after: State) -> str:
        return telling.losses(after, [self.loss]) + (", having volunteered." if self.volunteered else ".")


@dataclass(frozen=True)
class Paid(Event[State]):
    """The pumps and Lucky Shots of those who rolled are used up."""

    rolled: tuple[str, ...]
    pumps: tuple[Loss, ...] = ()

    def apply(self, state: State) -> State:
        state = _losing(state, self.pumps)
        bout, cast = replace(state.fight, unpaid=False), state.cast
        for fighter in bout.fighters:
            if fighter.who in self.rolled and (fighter.pump or fighter.luck):
                character = state.character(fighter.who)
                cast = including(cast, replace(character, shots_spent=character.shots_spent + fighter.luck))
                bout = bout.with_fighter(replace(fighter, pump=0, luck=0))
        return replace(state, cast=cast, bout=bout)

    def tell(self, after: State) -> str:
        return f"{telling.losses(after, self.pumps)} for pumping." if self.pumps else ""


@dataclass(frozen=True)
class FighterChanged(Event[State]):
    fighter: Fighter
    what: str

    def apply(self, state: State) -> State:
        return replace(state, bout=state.fight.with_fighter(self.fighter), unscored=None)

    def tell(self, after: State) -> str:
        return f"{after.character(self.fighter.who).name} {self.what}."


@dataclass(frozen=True)
class Regrouped(Event[State]):
    """Someone joined, left, or formed or broke up a team. Who rolls next is worked out afresh."""

    sides: tuple[Side, ...]
    what: str
    losses: tuple[Loss, ...] = ()
    quick_foes: tuple[Character, ...] = ()
    chosen: bool = True
    """False where it merely followed from the last score, which can then still be fixed."""
    weight = "result"

    def apply(self, state: State) -> State:
        bout = state.fight
        had_turn = None if bout.attacker is None else bout.side(bout.attacker).leader.who
        heirs = (side.key for side in self.sides for fighter in side.fighters if fighter.who == had_turn)
        bout = replace(bout, sides=self.sides, rolling=(), attacker=next(heirs, None))
        cast = including(state.cast, *self.quick_foes)
        unscored = None if self.chosen else state.unscored
        return _losing(replace(state, cast=cast, bout=bout, unscored=unscored), self.losses)

    def tell(self, after: State) -> str:
        return f"{self.what}." + (f" {telling.losses(after, self.losses)}." if self.losses else "")


@dataclass(frozen=True)
class Ended(Event[State]):
    victors: tuple[int, ...]
    overruled: bool = False

    def apply(self, state: State) -> State:
        bout = replace(state.fight, victors=self.victors, owing=None)
        return _gathered(replace(state, bout=bout, unscored=None if self.overruled else state.unscored))

    def lines(self, after: State) -> list[Line]:
        if self.overruled:
            return [Line(f"The Director overrides. {telling.victory(after)}.", "ruling")]
        return [Line(f"{telling.victory(after)}.", "outcome")] if after.fight.kind == "Combat" else []


@dataclass(frozen=True)
class Advanced(Event[State]):
    who: str
    skill: str
    dice: int

    def apply(self, state: State) -> State:
        skill = replace(state.skill(Fighter(self.who, self.skill)), dice=self.dice, tested=False)
        return replace(state, cast=including(state.cast, state.character(self.who).with_skill(skill)))


@dataclass(frozen=True)
class Healed(Event[State]):
    skills: tuple[tuple[str, str], ...]
    """Whose, and which."""

    def apply(self, state: State) -> State:
        for who, name in self.skills:
            skill = replace(state.skill(Fighter(who, name)), lost=0)
            state = replace(state, cast=including(state.cast, state.character(who).with_skill(skill)))
        return replace(state, unscored=None)

    def tell(self, after: State) -> str:
        return f"Healed: {listed(f'{after.character(who).name} ({name})' for who, name in self.skills)}."


@dataclass(frozen=True)
class Closed(Event[State]):
    called_off: bool = False

    def apply(self, state: State) -> State:
        return replace(_gathered(state), cast=lasting(state.cast), bout=None, unscored=None)

    def tell(self, after: State) -> str:
        return "It was called off." if self.called_off else ""


EVENTS: tuple[type[Event[State]], ...] = (
    *(RulesSet, CharacterSaved, NightBegun, Begun, Paired, Thrown, ThrowFixed, Scored, Reopened),
    *(DamageTaken, Paid, FighterChanged, Regrouped, Ended, Advanced, Healed, Closed),
)
