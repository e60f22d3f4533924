"""Open photos as people have them, and find the coins and dice in one."""

from dataclasses import dataclass, replace
from pathlib import Path

from coinbowl_vision.bag import Bag
from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.coins.reader import Reading
from coinbowl_vision.coins.spotting import spot_coins
from coinbowl_vision.dice.reading import read_dice, told_apart
from coinbowl_vision.dice.things import is_plainly_coin, is_plainly_die, thing_at
from coinbowl_vision.errors import VisionError
from coinbowl_vision.floor import Coin, Die
from coinbowl_vision.pictures import Picture

# With some that cannot be read, so that those are reported and not passed over as strays.
SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".jfif",
    ".png",
    ".webp",
    ".tif",
    ".tiff",
    ".bmp",
    ".avif",
    ".gif",
    ".heic",
    ".heif",
)


@dataclass(frozen=True, eq=False)
class Photo:
    """Upright. `scale` is the original's pixels to each of these."""

    pixels: Picture
    scale: float = 1.0

    def coins(self, purse: Purse | None = None) -> list[Coin]:
        """Largest first, placed in the original's pixels. With no purse, all are unsure. No die is one."""
        return self.coins_and_dice(purse)[0]

    def dice(self, bag: Bag | None = None) -> list[Die]:
        """From the top down, placed in the original's pixels."""
        dice = []
        for die in read_dice(self.pixels, bag=bag):
            place = Circle(die.x, die.y, die.size).scaled(self.scale)
            dice.append(replace(die, x=place.x, y=place.y, size=place.radius))
        return dice

    def coins_and_dice(self, purse: Purse | None = None) -> tuple[list[Coin], list[Die]]:
        """With nothing counted as both."""
        coins: list[Coin] = []
        dice = self.dice(purse.bag if purse else None)

        def inside(rim: Circle) -> list[Die]:
            return [die for die in dice if rim.scaled(self.scale).holds(Circle(die.x, die.y, die.size / 2))]

        def is_no_tray(rim: Circle) -> bool:
            held = (Circle(die.x, die.y, die.size).scaled(1 / self.scale) for die in inside(rim) if die.kind)
            holds_dice = any(is_plainly_die(self.pixels, one.centre, one.radius) for one in held)
            return not holds_dice or is_plainly_coin(self.pixels, rim)

        for rim, disc in spot_coins(self.pixels, is_no_tray).items():
            place, sort = rim.scaled(self.scale), thing_at(self.pixels, rim)
            on_a_die = any(place.apart(Circle(die.x, die.y, 0)) < die.size for die in dice if die.kind)
            if sort == "die" or (sort == "neither" and on_a_die):  # a part of it, or its shadow
                continue
            if sort == "coin":
                in_its_design = inside(rim)
                dice = [die for die in dice if die not in in_its_design]
            said = purse.read(disc) if purse else Reading()
            answer = said.kind, said.face, said.confidence
            coins.append(Coin(len(coins), place.x, place.y, place.radius, *answer, disc, said.rivals))
        return told_apart(coins, dice)


def open_photo(path: Path) -> Photo:
    from coinbowl_vision.unpacking import unpack  # here, as watching a video never needs Pillow

    return Photo(*unpack(path))


def photos_in(path: Path) -> list[Path]:
    """The path itself, or a folder's photos, without the stray files that collect there."""
    try:
        if not path.is_dir():
            return [path]
        files = [file for file in path.iterdir() if file.suffix.lower() in SUFFIXES and file.is_file()]
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
    return sorted(file for file in files if not file.name.startswith("."))
