"""How well faces are read, on any photos.

    python benchmarks/faces.py PHOTOS [--verbose]

PHOTOS holds `faces/COIN/{teach,test}/{heads,tails}/`, with photos that show that face, and may hold
`not-coins/`. Name a COIN for its country first, as in `uk-10p`: coins of one country may share a face,
so only those of others count as strangers. One with several designs for a face ends in `-mixed`.
"""

import argparse
import random
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from coinbowl_vision import Disc, Face, Purse, VisionError, open_photo, photos_in
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.coins.sorting import sort_by_face

STRANGERS = 100  # shown to each kind
HANDFUL = 40


@dataclass(frozen=True)
class Example:
    path: Path
    face: Face | None
    disc: Disc | None  # of the largest coin, if any was found


@dataclass(frozen=True)
class Coin:
    name: str
    teach: list[Example]
    test: list[Example]

    @property
    def group(self) -> str:
        return "several designs" if self.name.endswith("-mixed") else "one design"

    @property
    def country(self) -> str:
        return self.name.split("-")[0]

    def single_looks(self) -> list[list[Example]]:
        """Each taught photo in turn as the only look of its face."""
        sides = [[one for one in self.teach if one.face == face] for face in FACES]
        return [[side[n % len(side)] for side in sides] for n in range(max(map(len, sides)))]


def examples(folder: Path, face: Face | None = None) -> list[Example]:
    found = ((path, open_photo(path).coins()) for path in photos_in(folder))
    return [Example(path, face, coins[0].disc if coins else None) for path, coins in found]


def load(folder: Path) -> Coin:
    teach, test = (
        [one for f in FACES for one in examples(folder / role / f, f)] for role in ("teach", "test")
    )
    teach = [one for one in teach if one.disc]
    if not test or {one.face for one in teach} != set(FACES):
        raise VisionError(f"{folder} needs a coin to teach for each face, and a photo to test.")
    return Coin(folder.name, teach, test)


def taught(scratch: Path, lessons: Iterable[tuple[str, Sequence[Example]]]) -> Purse:
    purse = Purse(Path(tempfile.mkdtemp(dir=scratch)))
    for kind, looks in lessons:
        purse.teach_all([(one.disc, one.face) for one in looks], kind=kind)
    return purse


def verdict(purse: Purse, example: Example, kind: str) -> str:
    if example.disc is None:
        return "not found" if example.face else "right"
    said = purse.read(example.disc)
    if example.face is None:
        return "WRONG" if said.face else "right"
    if said.face is None:
        return "unsure"
    if said.face != example.face:
        return "WRONG"
    if kind not in (said.kind, *said.rivals):
        return "WRONG KIND"
    return "right, with rivals" if said.rivals else "right"


def score(coins: list[Coin], things: list[Example], scratch: Path, verbose: bool) -> None:
    totals: dict[str, Counter[str]] = defaultdict(Counter)

    def trial(title: str, purse: Purse, coin: Coin, shown: Sequence[Example]) -> str:
        verdicts = [verdict(purse, example, coin.name) for example in shown]
        totals[title].update(verdicts)
        for example, said in zip(shown, verdicts, strict=True):
            if "WRONG" in said or (verbose and said != "right"):
                print(f"  {said}: {example.path} ({title}, {coin.name})")
        return str(sum(said.startswith("right") for said in verdicts))

    together = taught(scratch, ((coin.name, coin.teach) for coin in coins))
    for coin in coins:
        chance, alone = random.Random(coin.name), taught(scratch, [(coin.name, coin.teach)])
        foreign = [one for other in coins if other.country != coin.country for one in other.test]
        strangers = chance.sample(foreign, min(STRANGERS, len(foreign))) + things
        trial("strangers left alone", alone, coin, [Example(one.path, None, one.disc) for one in strangers])
        trial(f"{coin.group}, all kinds taught", together, coin, coin.test)
        right = trial(f"{coin.group}, all looks", alone, coin, coin.test)
        singles = (taught(scratch, [(coin.name, looks)]) for looks in coin.single_looks())
        each = [trial(f"{coin.group}, one look", purse, coin, coin.test) for purse in singles]
        print(f"{coin.name:20} {right} of {len(coin.test)}. From one look: {', '.join(each)}. {piles(coin)}")
    for title, counts in sorted(totals.items()):
        right = counts["right"] + counts["right, with rivals"]
        print(f"{title}: {right} of {counts.total()} ({right / max(counts.total(), 1):.1%}) {dict(counts)}")


def piles(coin: Coin) -> str:
    found = [one for one in coin.test if one.disc]
    handful = random.Random(0).sample(found, min(HANDFUL, len(found)))
    groups = sort_by_face([one.disc for one in handful])
    mixed = sum(len({handful[number].face for number in group}) > 1 for group in groups)
    return f"A handful of {len(handful)} makes {len(groups)} groups, {mixed} mixed."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", type=Path)
    parser.add_argument("-v", "--verbose", action="store_true", help="name each photo that was not read")
    arguments = parser.parse_args()
    folders = sorted(path for path in (arguments.photos / "faces").glob("[!.]*") if path.is_dir())
    if not folders:
        parser.error(f"{arguments.photos} has no coin's folder in a folder called faces")
    try:
        coins, others = [load(folder) for folder in folders], arguments.photos / "not-coins"
        with tempfile.TemporaryDirectory() as scratch:
            score(coins, examples(others) if others.is_dir() else [], Path(scratch), arguments.verbose)
    except VisionError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
