"""Options that several commands share."""

from pathlib import Path
from typing import get_args

import click
import platformdirs
from click.core import ParameterSource

from coinbowl.dish.mount import Mount
from coinbowl.storage.folder import DataFolder


def _data_folder(ctx: click.Context, param: click.Parameter, path: Path | None) -> DataFolder:
    typed_here = ctx.get_parameter_source("data") is ParameterSource.COMMANDLINE
    if ctx.parent and not typed_here:  # `--data` may stand before the command or after it
        inherited: DataFolder = ctx.parent.params["data"]
        return inherited
    return DataFolder(path or platformdirs.user_data_path("coinbowl"))


data_option = click.option(
    "--data",
    envvar="COINBOWL_DATA",
    show_envvar=True,
    type=click.Path(file_okay=False, path_type=Path),
    callback=_data_folder,
    help="The folder that holds settings, coins and campaigns.",
)

mount_option = click.option(
    "--mount",
    type=click.Choice(get_args(Mount)),
    help="Where the camera looks from. From below it sees the face that is down.  [default: the table's]",
)
