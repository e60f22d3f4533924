"""`coinbowl teach`: learn a coin from photos."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from coinbowl.cli.coins import open_purse
from coinbowl.cli.options import data_option
from coinbowl.storage.folder import DataFolder
from coinbowl_vision import Disc, Face, VisionError, open_photo, photos_in
from coinbowl_vision.coins.names import printable

MOST_PHOTOS = 200  # of one face
PHOTOS = click.Path(path_type=Path)


@click.command("teach", context_settings={"allow_extra_args": True})
@click.argument("name")
@click.option("--heads", type=PHOTOS, required=True, multiple=True, help="A photo or folder showing heads.")
@click.option("--tails", type=PHOTOS, required=True, multiple=True, help="A photo or folder showing tails.")
@data_option
@click.pass_context
def command(
    ctx: click.Context, name: str, heads: Sequence[Path], tails: Sequence[Path], data: DataFolder
) -> None:
    """Learn a coin from photos of its two faces.

    The largest coin in each photo is taken. Teaching a name again adds to what is known of it.
    """
    if ctx.args:
        raise click.UsageError(
            f"“{ctx.args[0]}” is one word too many: put a name with spaces in quotes, "
            "and give several photos as their folder, or each after its own --heads or --tails."
        )
    with data.lock(), open_purse(data) as purse:
        name = purse.name_for(name)  # before the photos, which take a while
        examples = [*_examples(heads, "heads"), *_examples(tails, "tails")]
        lessons = purse.teach_all([(disc, face) for _, disc, face in examples], kind=name, origin="photo")
    kind = next(kind for kind in purse.kinds(quick=True) if kind.name == name)
    click.echo(f"Learnt “{printable(name)}”. Looks kept: {kind.heads} of heads, {kind.tails} of tails.")
    for (photo, _, _), lesson in zip(examples, lessons, strict=True):
        if lesson.warning:
            click.echo(f"{click.format_filename(photo)}: {lesson.warning}", err=True)
    if kind.alike:
        click.echo("Its faces look alike, so the table will often ask: check the photos.", err=True)


def _examples(paths: Sequence[Path], face: Face) -> list[tuple[Path, Disc, Face]]:
    photos = [photo for path in paths for photo in photos_in(path) or [path]]
    if len(photos) > MOST_PHOTOS:
        raise VisionError(f"There are more than {MOST_PHOTOS} photos of {face}: five are plenty.")
    console = Console(stderr=True)
    examples = []
    for photo in track(photos, face, console=console, transient=True, disable=not console.is_terminal):
        try:
            examples.append((photo, _largest_coin(photo), face))
        except VisionError as error:
            if photo in paths:
                raise
            click.echo(f"Skipped: {error}", err=True)
    if not examples:
        raise VisionError(f"No photo of {face} shows a coin, so nothing was learnt.")
    return examples


def _largest_coin(photo: Path) -> Disc:
    coins = open_photo(photo).coins()
    if not coins:
        raise VisionError(
            f"No coin was found in {photo}: lay it on a plain surface, with all its rim in view."
        )
    if len(coins) > 1:
        place = f"{coins[0].x:.0f},{coins[0].y:.0f}"
        click.echo(f"{photo} shows {len(coins)} coins: the largest, at {place}, is taken.", err=True)
    return coins[0].disc
