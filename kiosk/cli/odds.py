"""`kiosk odds`: exact chances for both games."""

import json
from typing import Annotated

import typer

from kiosk.cli.options import AsJson
from kiosk.errors import Refused
from kiosk.games.criminal_element.characters import HIGHEST_RANK
from kiosk.games.criminal_element.odds import best_totals
from kiosk.games.risus import odds as risus

odds = typer.Typer(help="Exact odds for both games.", no_args_is_help=True)

Dice = Annotated[int, typer.Argument(help=f"A pool of 1 to {risus.MOST_DICE} dice.", show_default=False)]
_MINUS_IS_A_SIGN = {"ignore_unknown_options": True}
_BAR_WIDTH = 50


@odds.command(context_settings=_MINUS_IS_A_SIGN)
def check(
    dice: Dice,
    difficulty: Annotated[int, typer.Argument(help="The total to meet.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Risus: the chance of meeting a difficulty."""
    _require_dice(dice)
    if difficulty < 0:
        raise Refused(f"A difficulty cannot be negative, as {difficulty} is.")
    _print_chances({"win": risus.check(dice, difficulty)}, as_json)


@odds.command(context_settings=_MINUS_IS_A_SIGN)
def contest(a: Dice, b: Dice, as_json: AsJson = False) -> None:
    """Risus: the chances that A wins, ties and loses one roll against B."""
    _require_dice(a, b)
    win, tie, lose = risus.contest(risus.Pool(a), risus.Pool(b))
    _print_chances({"win": win, "tie": tie, "lose": lose}, as_json)


@odds.command(context_settings=_MINUS_IS_A_SIGN)
def combat(a: Dice, b: Dice, as_json: AsJson = False) -> None:
    """Risus: the chance that A wins a whole Combat against B."""
    _require_dice(a, b)
    _print_chances({"win": risus.combat(a, b)}, as_json)


@odds.command(context_settings=_MINUS_IS_A_SIGN)
def hand(
    trait: Annotated[int, typer.Argument(help=f"Its rank, 0 to {HIGHEST_RANK}.", show_default=False)],
    knack: Annotated[bool, typer.Option("--knack", help="A Knack applies.")] = False,
    as_json: AsJson = False,
) -> None:
    """Criminal Element: the chance of each best total, with all extra cards drawn face down."""
    totals = best_totals(trait, knack)
    if as_json:
        typer.echo(json.dumps({"totals": totals}))
        return
    for total, chance in reversed(totals.items()):
        typer.echo(f"{total:>2} {chance:7.2%} {'#' * round(chance * _BAR_WIDTH)}".rstrip())


def _require_dice(*pools: int) -> None:
    for dice in pools:
        if dice < 1:
            raise Refused(f"A roll needs at least 1 die, not {dice}.")


def _print_chances(chances: dict[str, float], as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(chances))
        return
    for outcome, chance in chances.items():
        typer.echo(f"{outcome.title():<4} {chance:7.2%}")
