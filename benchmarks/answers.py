"""How much less the table asks about a die, as each of its questions is answered.

    python -m benchmarks.answers TRUTH [--only marbled]

TRUTH is a JSON file among photos of one die. For each photo's name, it has a list such as [["d6", 4]].
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from benchmarks.vision import scratch
from coinbowl_vision import Purse, open_photo
from coinbowl_vision.dice import learnt
from coinbowl_vision.dice.reading import read_dice
from coinbowl_vision.floor import DieKind
from coinbowl_vision.pictures import Picture


def play(photos: list[tuple[Picture, DieKind, int]], *, answered: bool) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    with scratch() as folder:
        bag = Purse(folder).bag
        for picture, kind, face in photos:
            die = max(read_dice(picture, bag=bag), key=lambda die: die.kind == kind, default=None)
            if die is None:
                verdicts["missed"] += 1
            elif die.face is not None:
                verdicts["right" if (die.kind, die.face) == (kind, face) else "wrong"] += 1
            else:
                verdicts["asked"] += 1
                if answered:
                    bag.teach(die.picture, kind, face)
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("truth", type=Path)
    parser.add_argument("--only", default="", help="photos whose names start so")
    arguments = parser.parse_args()
    photos = [
        (open_photo(arguments.truth.with_name(name)).pixels, *dice[0])
        for name, dice in json.loads(arguments.truth.read_text()).items()
        if name.startswith(arguments.only)
    ]
    print("With no answers:", dict(play(photos, answered=False)))
    print("With answers:", dict(play(photos, answered=True)))
    with patch.object(learnt, "SURE", 1.0):
        print("With answers, and a reader that is never sure:", dict(play(photos, answered=True)))


if __name__ == "__main__":
    main()
