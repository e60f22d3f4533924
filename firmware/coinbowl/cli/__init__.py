"""The `coinbowl` command: the only place where the parts are wired together."""

import gc
import io
import os
import sys
from importlib import import_module
from keyword import iskeyword

import click

from coinbowl.cli.options import data_option
from coinbowl.rules.questions import Refused
from coinbowl.storage.trouble import Trouble

# Loaded on demand, so that `read` does not wait for Flask on a small Pi.
SUBCOMMANDS = (
    "demo",
    "serve",
    "teach",
    "read",
    "watch",
    "replay",
    "coins",
    "odds",
    "keys",
    "card",
    "doctor",
    "export",
    "import",
)


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        # Before numpy loads. The reader's matrices are small, and spare threads would spin between them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.disable()  # loading makes a great many objects, and no garbage
        command: click.Command = import_module(f"{__name__}.{cmd_name}{'_' * iskeyword(cmd_name)}").command
        gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (Trouble, Refused) as trouble:
            raise click.ClickException(str(trouble)) from trouble


@click.group(cls=Subcommands)
@click.version_option(package_name="coinbowl")
@data_option
def main(data: object) -> None:
    """Read the coins an archer flips, and keep the tally on every phone."""
    for stream in (sys.stdout, sys.stderr):
        # On Windows, output that goes to a file or a pipe is in a code page that lacks most of Unicode.
        if isinstance(stream, io.TextIOWrapper) and sys.platform == "win32":
            stream.reconfigure(encoding="utf-8")
