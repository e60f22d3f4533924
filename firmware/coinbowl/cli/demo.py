"""`coinbowl demo`: the whole product, with a virtual bowl and a scratch campaign."""

import os
import sys
import tempfile
import threading
import webbrowser
from ipaddress import ip_address
from pathlib import Path

import click

from coinbowl.cli import hosting
from coinbowl.cli.options import data_option
from coinbowl.cli.wired import WiredService
from coinbowl.dish.chores import Counting, Teaching, Testing
from coinbowl.dish.mount import through
from coinbowl.rules.actions import AddCharacter
from coinbowl.rules.owed import Owed
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import VirtualBowl


@click.command("demo")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to serve on.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port to serve on.  [default: 8080, if free]")
@click.option("--browser/--no-browser", default=True, help="Open the page.")
@data_option
def command(host: str, port: int | None, browser: bool, data: DataFolder) -> None:
    """Try the table with no hardware. Nothing is kept."""
    try:
        listener = hosting.listen(host, Settings().port if port is None else port)
    except Trouble:
        if port is not None:
            raise
        listener = hosting.listen(host, 0)
    with (
        listener,
        tempfile.TemporaryDirectory() as scratch,
        WiredService(DataFolder(Path(scratch)), Settings()) as service,
    ):
        set_up(service, VirtualBowl())
        page = hosting.address(host, listener.getsockname()[1])
        link = hosting.link(page, service.keys["gm"])

        def ready() -> None:
            click.echo(f"The demo is at {link}  Press Ctrl-C to end it.")
            if not ip_address(listener.getsockname()[0]).is_loopback:
                hosting.print_links(page, service.keys["table"], service.keys["gm"])
            # With no display, Linux would start a text browser in this terminal.
            if browser and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()):
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        hosting.host(service, listener, ready)


def set_up(service: WiredService, bowl: VirtualBowl) -> None:
    """Seat two archers, and have the bowl toss a coin for each flip that becomes owed."""
    bowl.teach(service.purse)
    service.attach_camera(lambda: bowl)
    service.device.do(AddCharacter("Wren", 12))
    service.device.do(AddCharacter("Bram", 20))
    service.device.publish()
    before = service.snapshot
    tossed: set[int] = set()  # the owed flips that have had their coin

    def toss(now: Snapshot) -> None:
        nonlocal before
        owed = {flip.id for flip in now.state[Owed].queue}
        tossed.intersection_update(owed)
        # An undone flip waits for the next shot, so that there is time to undo its own shot too.
        if now.campaign.id == before.campaign.id and max(owed, default=0) >= before.state[Owed].next_id:
            bowl.toss(len(owed - tossed))
            tossed.update(owed)
        elif now.chore != before.chore:
            _tend(now, bowl)
        before = now

    service.listen(toss)


def _tend(now: Snapshot, bowl: VirtualBowl) -> None:
    """Do with the coins what the chore asks a player to."""
    match now.chore:
        case Testing(landing=None, result=None):
            bowl.toss()
        case Teaching(heads=heads, lesson=""):
            bowl.lay_out(3, through(now.settings.mount, "tails" if heads else "heads"))
        case Counting(character=archer, counted=counted):
            bowl.lay_out(now.state[Quivers][archer].bowl - len(counted))
