"""`coinbowl import`: bring a campaign in from another table."""

from typing import IO

import click

from coinbowl.cli.coins import open_purse
from coinbowl.cli.options import data_option
from coinbowl.storage import transfer
from coinbowl.storage.campaigns import Campaigns
from coinbowl.storage.folder import DataFolder


@click.command("import")
@click.argument("file", type=click.File("rb"))
@data_option
def command(file: IO[bytes], data: DataFolder) -> None:
    """Add the campaign and coins in FILE, and make it the one being played. The table must be stopped."""
    if not file.seekable():
        raise click.BadParameter("it must be a file, not a pipe.", param_hint="FILE")
    with data.lock(), open_purse(data) as purse:
        campaigns = Campaigns(data.campaigns)
        draft, history = transfer.import_campaign(file, campaigns, purse)
        history.journal.close()
        campaigns.select(campaign := campaigns.add(draft))
    click.echo(f"“{campaign.name}” is imported, and is now the campaign being played.")
