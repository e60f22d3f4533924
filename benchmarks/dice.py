"""What dice cost, as ratios of CPU time within one run, on drawn pictures.

python -m benchmarks.dice
"""

import cv2

from benchmarks.vision import race, scratch
from coinbowl_vision import Photo, Purse, VirtualDish
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene
from coinbowl_vision.watcher import Watcher

SIDE = 960
FPS = 30


def six(what: str) -> Scene:
    """They come to rest together, after a second."""
    scene = Scene(0, SIDE)
    for number in range(1, 7):
        if what == "dice":
            scene.throw(Pips(number), 1)
        else:
            scene.toss(demo_coin()["heads" if number % 2 else "tails"], 1)
    return scene


def reading(purse: Purse) -> None:
    dice, coins = (Photo(six(what).draw(2)) for what in ("dice", "coins"))
    assert sum(bool(one.face) for one in (*dice.dice(), *coins.coins(purse))) == 12
    ours, theirs = race(dice.dice, lambda: coins.coins(purse))
    print(f"A photo of six dice: {1000 * ours:.0f} ms, {ours / theirs:.2f} times one of six coins.")


def watching(purse: Purse) -> None:
    films = {what: [six(what).draw(number / FPS) for number in range(2 * FPS)] for what in ("dice", "coins")}

    def watch(what: str, dice: bool) -> None:
        watcher = Watcher(purse)
        watcher.dice = dice
        floors = [watcher.see(frame, number / FPS) for number, frame in enumerate(films[what])]
        told = sum(len(floor.landings) + sum(len(one.dice) for one in floor.throws) for floor in floors)
        assert told == 6

    dice, coins, both = race(
        lambda: watch("dice", True), lambda: watch("coins", False), lambda: watch("coins", True)
    )
    print(f"Watching a throw of six dice: {1000 * dice:.0f} ms, {dice / coins:.2f} times one of six coins.")
    print(f"Watching six coins while dice are wanted: {both / coins:.2f} times the cost while they are not.")


def main() -> None:
    cv2.setNumThreads(1)
    with scratch() as folder:
        purse = Purse(folder)
        VirtualDish().teach(purse)
        reading(purse)
        watching(purse)


if __name__ == "__main__":
    main()
