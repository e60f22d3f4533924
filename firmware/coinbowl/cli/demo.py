"""`coinbowl demo`: the whole product, with a virtual dish and a scratch campaign."""

import tempfile
from ipaddress import ip_address
from pathlib import Path

import click

from coinbowl.cli import hosting
from coinbowl.cli.options import data_option
from coinbowl.cli.wired import WiredService
from coinbowl.dish.check_up import Testing
from coinbowl.dish.chores import Counting, Teaching
from coinbowl.dish.mount import through
from coinbowl.dish.tipping import Tipping
from coinbowl.rules.actions import AddCharacter
from coinbowl.rules.bowls import keeper
from coinbowl.rules.claims import claims
from coinbowl.rules.house import HouseRulesPatch, SetHouseRules
from coinbowl.rules.hunt.party import FormParty
from coinbowl.rules.hunt.regions import SHIPPED
from coinbowl.rules.owed import Owed
from coinbowl.rules.quiver.claims import ClaimCoin
from coinbowl.rules.roster import BeginPlay, EditCharacter, SheetPatch
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.virtual.dish import COINS, DEMO_COIN, SILVER_COIN, VirtualDish

ARCHERS = {"Wren": (12, DEMO_COIN), "Bram": (20, SILVER_COIN)}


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
        tempfile.TemporaryDirectory() as folder,
        WiredService(scratch := DataFolder(Path(folder)), Settings(mount="above")) as service,
    ):
        set_up(service, VirtualDish())
        served_on, port = listener.getsockname()[:2]
        page = hosting.address(host, port)
        link = hosting.link(page, service.keys["gm"])

        def ready() -> None:
            click.echo(f"The demo is at {link}  Press Ctrl-C to end it.")
            if not ip_address(served_on).is_loopback:
                hosting.print_links(page, service.keys["table"], service.keys["gm"])
            if browser:
                hosting.open_in_browser(link)

        hosting.host(service, listener, scratch, ready)


def set_up(service: WiredService, dish: VirtualDish) -> None:
    """Seat two archers, each with a coin of their own, ready to shoot or to hunt."""
    do = service.device.do
    for name, (arrows, coin) in ARCHERS.items():
        dish.teach(service.purse, coin)
        do(AddCharacter(name, arrows))
        do(ClaimCoin(name, coin))
    do(EditCharacter("Wren", sheet=SheetPatch(**{"hunt_as": "nature"})))
    do(FormParty("Wren", SHIPPED[0].name))
    do(SetHouseRules(HouseRulesPatch(**{"real_dice": True, "free_rolls": True})))
    do(BeginPlay())
    service.attach_camera(lambda: dish, "virtual")
    hand = _Hand(dish, service.snapshot)
    service.listen(hand.follow)
    service.cameras.demo = hand.throw


class _Hand:
    """Does with the virtual coins and dice whatever the table asks a player to."""

    def __init__(self, dish: VirtualDish, snapshot: Snapshot) -> None:
        self._dish, self._before = dish, snapshot
        self._tossed: set[int] = set()  # the owed flips that have had their coin
        self._throws = 0

    def throw(self, what: str) -> None:
        if what == "dice":
            self._dish.throw(NUMBERS)
        elif what == "stranger":
            self._dish.toss_a_stranger()
        else:  # the archers take turns
            self._dish.toss(1, list(COINS)[self._throws % len(COINS)])
            self._throws += 1

    def follow(self, now: Snapshot) -> None:
        before, self._before = self._before, now
        if now.camera is None or now.camera.sort != "virtual":
            return
        owed = {flip.id: flip.character for flip in now.state[Owed].queue if flip.id not in now.unsure}
        self._tossed.intersection_update(owed)
        # An undone flip waits for the next shot, so that there is time to undo its own shot too.
        if now.campaign.id == before.campaign.id and max(owed, default=0) >= before.state[Owed].next_id:
            coins = {claim.character: claim.coin for claim in claims(now.state) if claim.coin in COINS}
            for flip in sorted(owed.keys() - self._tossed):
                self._dish.toss(1, coins.get(owed[flip], DEMO_COIN))
            self._tossed.update(owed)
        elif now.roll_in_dish not in (None, before.roll_in_dish):
            tray = next(tray for tray in now.trays if tray.question == now.roll_in_dish)
            self._dish.throw([*tray.to_throw, "d10"] if "d100" in tray.to_throw else tray.to_throw)
        elif now.chore != before.chore:
            self._tend(now, before)

    def _tend(self, now: Snapshot, before: Snapshot) -> None:
        match now.chore:
            case Testing(tries=()):
                self._dish.toss()
            case Teaching(heads=heads, lesson=""):
                self._dish.lay_out(3, through(now.settings.mount or "above", "tails" if heads else "heads"))
            case Counting(bowl=bowl, counted=counted):
                self._dish.lay_out(keeper().count(now.state, bowl) - len(counted))
            case Tipping() if not isinstance(before.chore, Tipping):
                self._dish.lay_out(5)
