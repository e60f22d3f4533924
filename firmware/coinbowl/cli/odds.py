"""`coinbowl odds`: exact chances, with no table running."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import get_args

import click
from rich.console import Console
from rich.table import Table

from coinbowl.rules.hunt import dice as hunts
from coinbowl.rules.quiver import Method, QuiverRules
from coinbowl.rules.quiver.bowl import MOST_ARROWS
from coinbowl.rules.quiver.odds import PASSES_CHECK, SHOTS_A_COMBAT, expected_shots
from coinbowl.rules.stalk import target

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group("odds")
def command() -> None:
    """Give the exact odds of a hunt, a shot or a quiver."""


@command.command()
@click.option("--score", type=click.IntRange(-99, 99), required=True, help="The score that the leader tests.")
@click.option(
    "--dice", type=click.IntRange(3, hunts.MOST_DICE), default=3, show_default=True, help="The pool."
)
@json_option
def hunt(score: int, dice: int, as_json: bool) -> None:
    """Each outcome of the party's hunt, keeping the best three dice."""
    _show({str(name): chance for name, chance in hunts.odds(score, dice).items()}, as_json)


@command.command()
@click.option("--pool", type=click.IntRange(-99, 99), required=True, help="The pool of shift.")
@json_option
def shot(pool: int, as_json: bool) -> None:
    """Each result of a shot at an animal, spending shift for the best."""
    _show(target.odds(pool), as_json)


@command.command()
@click.option("--arrows", type=click.IntRange(0, MOST_ARROWS), required=True, help="The coins in the bowl.")
@click.option(
    "--shots",
    type=click.IntRange(1, MOST_ARROWS),
    default=SHOTS_A_COMBAT,
    show_default=True,
    help="Shots a combat.",
)
@click.option(
    "--check-die",
    type=click.IntRange(2, 20),
    default=QuiverRules().check_die,
    show_default=True,
    help="The die after a failed search check.",
)
@click.option(
    "--passes",
    type=click.IntRange(0, 100),
    default=round(100 * PASSES_CHECK),
    show_default=True,
    help="How often that check passes, in percent.",
)
@json_option
def quiver(arrows: int, shots: int, check_die: int, passes: int, as_json: bool) -> None:
    """The mean number of shots left in a quiver, under each search and with no perks."""
    means = {
        method: expected_shots(arrows, method, shots, check_die, passes / 100) for method in get_args(Method)
    }
    if as_json:
        click.echo(json.dumps(means))
    else:
        _table(["search", "shots"], [[method, f"{mean:.1f}"] for method, mean in means.items()])


def _show(chances: Mapping[str, Fraction], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({name: float(chance) for name, chance in chances.items()}))
    else:
        rows = [[name, f"{float(chance):.2%}", str(chance)] for name, chance in chances.items()]
        _table(["outcome", "chance", "exactly"], rows)


def _table(headings: list[str], rows: list[list[str]]) -> None:
    table = Table(*headings, box=None)
    for column in table.columns[1:]:
        column.justify = "right"
    for row in rows:
        table.add_row(*row)
    Console().print(table)
