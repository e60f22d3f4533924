"""`coinbowl watch`: report the landings in a video."""

import json
from pathlib import Path

import click

from coinbowl.cli.coins import open_purse, say_if_untaught
from coinbowl.cli.options import data_option, mount_option
from coinbowl.dish.mount import Mount, through
from coinbowl.storage.folder import DataFolder
from coinbowl_vision import Landing, watch_video
from coinbowl_vision.coins.names import printable


@click.command("watch")
@click.argument("video", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each landing.")
@mount_option
@data_option
def command(video: Path, as_json: bool, mount: Mount | None, data: DataFolder) -> None:
    """Report each coin that lands in a video, and the face that is up."""
    landed, time, said = 0, 0.0, set()
    with open_purse(data) as purse:
        for time, floor in watch_video(video, purse):
            if (complaint := floor.fault or floor.advice) and complaint not in said:
                said.add(complaint)
                click.echo(f"{time:7.2f} s  {complaint}", err=True)
            for landing in floor.landings:
                landed += 1
                fields = _fields(landing, mount or "below")
                click.echo(json.dumps(fields) if as_json else _words(fields))
    if time == 0:
        click.echo(f"{video} is one still picture: `coinbowl read` reads those.", err=True)
    else:
        click.echo(f"Landings in {time:.1f} s of video: {landed}.", err=True)
        say_if_untaught(purse, data)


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


def _words(fields: dict[str, object]) -> str:
    kind = f" ({printable(str(fields['coin']))})" if fields["coin"] else ""
    laid = ", laid down by hand" if fields["by_hand"] else ""
    return f"{fields['time']:7.2f} s  {fields['result']}{kind} at {fields['x']:.0f},{fields['y']:.0f}{laid}"
