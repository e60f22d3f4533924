"""`coinbowl watch`: report the landings and throws in a video."""

import gc
import json
from pathlib import Path

import click
import cv2

from coinbowl.cli.coins import open_purse, say_if_untaught
from coinbowl.cli.options import data_option, mount_option
from coinbowl.dish.mount import Mount, through
from coinbowl.runtime import memory
from coinbowl.storage import settings
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.remembered import Remembered
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Die, Floor, Landing, Purse, Throw, watch_video
from coinbowl_vision.coins.names import printable
from coinbowl_vision.dice.kinds import usually_up

NO_MOUNT = "Nobody has said where the camera looks from: add --mount above or --mount below."


@click.command("watch")
@click.argument("video", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each landing.")
@click.option("--dice", is_flag=True, help="Also report each die that is thrown.")
@mount_option
@data_option
def command(video: Path, as_json: bool, dice: bool, mount: Mount | None, data: DataFolder) -> None:
    """Report each coin that lands in a video, and the face that is up."""
    gc.freeze()  # the libraries are loaded, and need not be gone through for garbage again
    memory.be_thrifty()  # or each frame's memory is given back, and fetched again
    if not dice:  # only their networks gain by more threads, and the decoder has work for the other cores
        cv2.setNumThreads(1)
    landed, time, said = 0, 0.0, set()
    with open_purse(data) as purse:
        for time, floor in watch_video(video, purse, dice=dice):
            mount = mount or _table_mount(data, purse)  # only now, so that a bad file is told of first
            if (complaint := floor.fault or floor.advice) and complaint not in said:
                said.add(complaint)
                click.echo(f"{time:7.2f} s  {complaint}", err=True)
            for fields in lines(floor, mount):
                landed += 1
                click.echo(json.dumps(fields) if as_json else in_words(fields))
    if time == 0:
        click.echo(f"{video} is one still picture: `coinbowl read` reads those.", err=True)
    else:
        click.echo(f"Landings in {time:.1f} s of video: {landed}.", err=True)
        if not dice:
            say_if_untaught(purse, data)


def _table_mount(data: DataFolder, purse: Purse) -> Mount:
    from coinbowl.runtime.choices import known_mount  # it loads the whole game, which a given mount can spare

    if mount := known_mount(data, settings.load(data.settings).mount, purse, Remembered(data.remembered)):
        return mount
    raise Trouble(NO_MOUNT)


def lines(floor: Floor, mount: Mount) -> list[dict[str, object]]:
    dice = (_die_fields(die, throw, mount) for throw in floor.throws for die in throw.dice)
    return [*(_fields(landing, mount) for landing in floor.landings), *dice]


def _die_fields(die: Die, throw: Throw, mount: Mount) -> dict[str, object]:
    up = None if throw.doubt else die.face if mount == "above" else usually_up(die)
    return {
        "time": round(throw.time, 3),
        "x": round(die.x, 1),
        "y": round(die.y, 1),
        "die": die.kind or "unsure",
        "result": "unsure" if up is None else up,
        "doubt": throw.doubt,
    }


def _fields(landing: Landing, mount: Mount) -> dict[str, object]:
    coin = landing.coin
    return {
        "time": round(landing.time, 3),
        "x": round(coin.x, 1),
        "y": round(coin.y, 1),
        "coin": coin.kind,
        "result": through(mount, coin.face) if coin.face and not landing.doubt else "unsure",
        "doubt": landing.doubt,
        "by_hand": landing.by_hand,
        "rivals": coin.rivals,
    }


def in_words(fields: dict[str, object]) -> str:
    name = fields.get("die") or fields["coin"]
    kind = f" ({printable(str(name))})" if name else ""
    laid = ", laid down by hand" if fields.get("by_hand") else ""
    return f"{fields['time']:7.2f} s  {fields['result']}{kind} at {fields['x']:.0f},{fields['y']:.0f}{laid}"
