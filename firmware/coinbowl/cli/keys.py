"""`coinbowl keys`: the links that seat a phone."""

import click

from coinbowl.cli import hosting
from coinbowl.cli.options import data_option
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.keys import Keys


@click.command("keys")
@data_option
def command(data: DataFolder) -> None:
    """Print the table's QR code and the GM's link."""
    chosen, keys = hosting.as_served(data), Keys(data.keys)
    hosting.print_links(hosting.address(chosen.host, chosen.port), keys["table"], keys["gm"])
