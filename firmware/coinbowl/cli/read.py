"""`coinbowl read`: find and read the coins and dice in photos."""

import json
from pathlib import Path

import click

from coinbowl.cli.coins import open_purse, say_if_untaught
from coinbowl.cli.options import data_option
from coinbowl.storage.folder import DataFolder
from coinbowl_vision import Coin, Die, Purse, VisionError, annotate, open_photo, photos_in
from coinbowl_vision.coins.names import printable


@click.command("read")
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each image.")
@click.option("--dice", is_flag=True, help="Also read dice.")
@click.option(
    "--annotate",
    "drawings",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also save each image here, with what was seen drawn on it.",
)
@data_option
def command(
    images: tuple[str, ...], as_json: bool, dice: bool, drawings: Path | None, data: DataFolder
) -> None:
    """Say which face each coin in a photo shows.

    A folder stands for the photos in it. A photo that cannot be read is reported, the rest are read,
    and the exit status is 1.
    """
    with open_purse(data) as purse:
        names = [name for image in images for name in _names(image)]
        were_read = [_report(name, purse, as_json, dice, drawings) for name in names]
    if any(were_read) and not dice:
        say_if_untaught(purse, data)
    if not all(were_read):
        raise SystemExit(1)


def _names(image: str) -> list[str]:
    """A file keeps its name as it was typed, for a program that looks for it in the output."""
    photos = photos_in(Path(image))
    return [image] if photos in ([], [Path(image)]) else [str(photo) for photo in photos]


def _report(image: str, purse: Purse, as_json: bool, with_dice: bool, drawings: Path | None) -> bool:
    try:
        photo = open_photo(Path(image))
    except VisionError as error:
        click.echo(f"Error: {error}", err=True)
        if as_json:
            click.echo(json.dumps({**_line(image, [], [] if with_dice else None), "error": str(error)}))
        return False
    coins, dice = photo.coins_and_dice(purse) if with_dice else (photo.coins(purse), None)
    if as_json:
        click.echo(json.dumps(_line(image, coins, dice)))
    else:
        seen = ", ".join([*map(_words, coins), *map(_die_words, dice or ())])
        nothing = "no coin or die" if with_dice else "no coin"
        click.echo(f"{click.format_filename(image)}: {seen or nothing}")
    if drawings:
        _save(annotate(photo.pixels, coins, photo.scale, dice or ()), drawings, Path(image).stem)
    return True


def _line(image: str, coins: list[Coin], dice: list[Die] | None) -> dict[str, object]:
    line: dict[str, object] = {"image": image, "coins": [_fields(coin) for coin in coins]}
    return line if dice is None else {**line, "dice": [_die_fields(die) for die in dice]}


def _fields(coin: Coin) -> dict[str, object]:
    return {
        "x": round(coin.x, 1),
        "y": round(coin.y, 1),
        "radius": round(coin.radius, 1),
        "coin": coin.kind,
        "face": coin.face or "unsure",
        "confidence": round(coin.confidence, 3),
    }


def _words(coin: Coin) -> str:
    kind = f" ({printable(coin.kind)})" if coin.kind else ""
    return f"{coin.face or 'unsure'}{kind} at {coin.x:.0f},{coin.y:.0f}"


def _die_fields(die: Die) -> dict[str, object]:
    return {
        "x": round(die.x, 1),
        "y": round(die.y, 1),
        "size": round(die.size, 1),
        "die": die.kind or "unsure",
        "face": "unsure" if die.face is None else die.face,
    }


def _die_words(die: Die) -> str:
    face = "unsure" if die.face is None else die.face
    return f"{face} ({die.kind or 'a die'}) at {die.x:.0f},{die.y:.0f}"


def _save(drawing: bytes, folder: Path, stem: str) -> None:
    """Never over another file: two folders may each hold a `1.jpg`."""
    path, copies = folder / f"{stem}-seen.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copies += 1
            path = folder / f"{stem}-seen-{copies}.jpg"
        path.write_bytes(drawing)
    except OSError as error:
        raise click.ClickException(f"Cannot save {path}: {error.strerror}.") from error
