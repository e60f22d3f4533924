"""`coinbowl card`: the table key, for a table with no screen."""

from pathlib import Path

import click

from coinbowl.card import Code, card, wifi_code
from coinbowl.cli import hosting
from coinbowl.cli.options import data_option
from coinbowl.doctor.machine import Machine
from coinbowl.doctor.network import name_clash
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.keys import Keys
from coinbowl.storage.trouble import Trouble

HOTSPOT_ADDRESS = "10.42.0.1"  # as in hardware/system/hotspot.nmconnection


@click.command("card")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="coinbowl-card.html")
@data_option
def command(file: Path, data: DataFolder) -> None:
    """Make a card to print, with the table's QR code and what each button and light means."""
    chosen, keys, hotspot = hosting.as_served(data), Keys(data.keys), _hotspot(data)
    machine = Machine()
    # The name comes first because it outlasts the number, but some phones cannot look it up.
    name = machine.local_name() if chosen.host in hosting.ANY_ADDRESS else chosen.host
    by_name, by_number = (hosting.address(host, chosen.port) for host in (name, chosen.host))

    def page_code(title: str, page: str) -> Code:
        return Code(title, hosting.link(page, keys["table"]), [page, f"key: {keys['table']}"])

    codes = [page_code("Scan to play", by_name)]
    if by_number != by_name:
        codes.append(page_code("If that does not open", by_number))
    if hotspot:
        codes += [
            wifi_code(*hotspot),
            page_code("and then scan", hosting.address(HOTSPOT_ADDRESS, chosen.port)),
        ]
    if file.suffix.lower() not in (".html", ".htm"):
        raise Trouble(f"The card is a web page, so its name must end in .html, unlike {file}.")
    try:
        file.write_text(card(codes, chosen), encoding="utf-8")
    except OSError as error:
        raise Trouble(f"Cannot save {file}: {error.strerror}.") from error
    click.echo(f"Open {file} in a browser and print it. It holds the table key, and not the GM's.")
    if clash := name_clash(machine):
        click.echo(f"{clash.text} {clash.cure}", err=True)


def _hotspot(data: DataFolder) -> tuple[str, str] | None:
    """The network's name and password, as the installer left them."""
    path = data.path / "hotspot.txt"
    try:
        network, password = path.read_text(encoding="utf-8").splitlines()
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise Trouble(f"{path} cannot be read: run the installer with --hotspot again.") from error
    return network, password
