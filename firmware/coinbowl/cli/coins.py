"""`coinbowl coins`: list, rename and forget taught coins."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import click

from coinbowl.cli.options import data_option
from coinbowl.storage.folder import DataFolder
from coinbowl_vision import Kind, Purse, VisionError
from coinbowl_vision.coins.names import printable, tidy_name

json_option = click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each kind.")


@click.group("coins", invoke_without_command=True)
@json_option
@data_option
@click.pass_context
def command(ctx: click.Context, as_json: bool, data: DataFolder) -> None:
    """List, rename and forget taught coins."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_kinds, as_json=as_json, data=data)


@command.command("list")
@json_option
@data_option
@click.pass_context
def list_kinds(ctx: click.Context, as_json: bool, data: DataFolder) -> None:
    """Show each kind, and how many looks of each face are kept."""
    with open_purse(data) as purse:
        kinds = purse.kinds()
    if as_json or (ctx.parent and ctx.parent.params["as_json"]):
        for kind in kinds:
            click.echo(json.dumps(asdict(kind)))
    elif kinds:
        _print_table(kinds)
    else:
        click.echo("No coins yet. The table learns them in play, or from `coinbowl teach`.")


def _print_table(kinds: tuple[Kind, ...]) -> None:
    # Here, as `read` and `watch` share this module, and rich is slow to load on a small Pi.
    from rich.console import Console
    from rich.table import Table

    table = Table("coin", "heads", "tails", "", box=None)
    for kind in kinds:
        table.add_row(printable(kind.name), str(kind.heads), str(kind.tails), "faces look alike" * kind.alike)
    Console(markup=False, emoji=False).print(table)


@command.command()
@click.argument("old")
@click.argument("new")
@data_option
def rename(old: str, new: str, data: DataFolder) -> None:
    """Give a coin another name."""
    with data.lock(), open_purse(data) as purse:
        purse.rename(old, new)
    click.echo(f"“{printable(old)}” is now “{tidy_name(new)}”.")


@command.command()
@click.argument("name")
@data_option
def forget(name: str, data: DataFolder) -> None:
    """Delete every look of a coin."""
    with data.lock(), open_purse(data) as purse:
        purse.forget(name)
    click.echo(f"Forgot “{printable(name)}”.")


@contextmanager
def open_purse(data: DataFolder) -> Iterator[Purse]:
    """The taught coins. Whatever vision refuses meanwhile ends the command with its sentence."""
    try:
        purse = Purse(data.coins)
        if purse.warning:
            click.echo(purse.warning, err=True)
        yield purse
    except VisionError as error:
        raise click.ClickException(str(error)) from error


def say_if_untaught(purse: Purse, data: DataFolder) -> None:
    if not purse.kinds(quick=True):
        click.echo(f"No coin is taught in {data.path}, so faces are unsure: see `coinbowl teach`.", err=True)
