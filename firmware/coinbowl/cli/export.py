"""`coinbowl export`: a campaign and the taught coins, as one file."""

import io
from pathlib import Path

import click

from coinbowl.cli.coins import open_purse
from coinbowl.cli.options import data_option
from coinbowl.storage import transfer
from coinbowl.storage.campaigns import Campaigns
from coinbowl.storage.folder import DataFolder, replace_file
from coinbowl.storage.trouble import Trouble


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--campaign", "name", help="The campaign to export.  [default: the one being played]")
@data_option
def command(file: Path, name: str | None, data: DataFolder) -> None:
    """Save a campaign, its house rules and the taught coins to FILE. The table may be running."""
    if file.exists():
        raise Trouble(f"{file} already exists: choose another name.")
    campaigns = Campaigns(data.campaigns)
    if (campaign := campaigns.current if name is None else campaigns.named(name)) is None:
        raise Trouble(f"{data.path} holds no campaign.")
    packed = io.BytesIO()
    with open_purse(data) as purse:
        transfer.export_campaign(campaign.name, campaigns.path(campaign), purse, packed)
    replace_file(file, packed.getvalue())
    click.echo(f"“{campaign.name}” is saved in {file}. It holds the GM’s secrets, and no key.")
