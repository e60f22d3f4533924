"""`coinbowl serve`: the real table."""

import subprocess
from functools import partial

import click

from coinbowl.cli import hosting
from coinbowl.cli.options import data_option, mount_option
from coinbowl.cli.wired import WiredService
from coinbowl.panel.pins import on_a_pi, pin_factory
from coinbowl.runtime import watchdog
from coinbowl.storage import settings
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import VisionError


@click.command("serve")
@click.option("--host", help="The address to serve on.  [default: all]")
@click.option("--port", type=click.IntRange(0, 65535), help="The port to serve on.  [default: 8080]")
@click.option(
    "--camera",
    metavar="auto|pi|usb:N|browser|none|URL|VIDEO",
    help="Where frames come from.  [default: auto]",
)
@mount_option
@click.option("--hide-keys", is_flag=True, help="Print no key, where the output goes to a log.")
@click.option("--open", "open_page", is_flag=True, help="Open the page in this machine's browser, as the GM.")
@data_option
def command(data: DataFolder, hide_keys: bool, open_page: bool, **flags: str | int | None) -> None:
    """Run the table: the camera, the buttons and the phone page."""
    chosen = settings.load(data.settings).but(**{name: f for name, f in flags.items() if f is not None})
    with WiredService(data, chosen) as service, hosting.listen(chosen.host, chosen.port) as listener:
        if flags["mount"] and chosen.mount:
            service.device.choices.use_mount(chosen.mount)
        try:
            service.attach_camera(service.cameras.opener(chosen.camera), chosen.camera)
        except VisionError as error:
            raise Trouble(str(error)) from error
        _attach_panel(service)
        port = listener.getsockname()[1]
        page = hosting.address(chosen.host, port)
        service.remembered.note(served=(chosen.host, port))

        def ready() -> None:
            click.echo(f"The table is at {page}")
            if not hide_keys:
                hosting.print_links(page, service.keys["table"], service.keys["gm"])
            if open_page:  # by this name, a browser lends the laptop's own camera with no certificate
                here = hosting.address("localhost", port) if chosen.host in hosting.ANY_ADDRESS else page
                hosting.open_in_browser(hosting.link(here, service.keys["gm"]))
            watchdog.start(service.device.every_tick)

        hosting.host(service, listener, data, ready)


def _attach_panel(service: WiredService) -> None:
    try:
        if factory := pin_factory(service.snapshot.settings):
            service.attach_panel(factory, partial(_power_off, service))
        else:
            click.echo("There are no buttons here, so play from the phone page.", err=True)
    except Trouble as trouble:
        click.echo(trouble, err=True)
        service.device.set_fault("pins", str(trouble))


def _power_off(service: WiredService) -> None:
    if not on_a_pi():
        service.device.say("This is not a Raspberry Pi, so the table will not shut it down.")
    elif subprocess.run(["systemctl", "poweroff", "--no-block", "--no-ask-password"], check=False).returncode:
        service.device.say("The table may not shut this Pi down: run the installer again.", "refused")
