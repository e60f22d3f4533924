"""See what the camera would, and run the real reader on it: `make trial-light`."""

import itertools
import math
import random
import tempfile
from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from coinbowl_vision import Coin as Found
from coinbowl_vision import Floor, Purse
from coinbowl_vision.cameras.fitting import Fit, fit_to
from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watcher import Watcher
from hardware.builds import MODULES, Arm, Bench, Build, Stand
from hardware.trials.engraving import METALS, Metal
from hardware.trials.sensor import Sensor, shading
from hardware.trials.tracing import Coin, Scene

BUILDS = {"stand": Stand, "arm": Arm, "bench": Bench}
CEILINGS = {"dim": 3, "bright": 100}  # candelas a square metre: about 10 lux and 350 lux on the table
MOST_UNEVEN, LEAST_READ = 1.5, 0.95
LOOKS = 3  # of each face in each picture


def brightnesses(build: Build, metal: Metal) -> np.ndarray:
    """Of one coin, by the build's own light, at twelve places from the middle to the wall."""
    floor, radius = build.floor, metal.diameter / 2
    coins = []
    for column, row in itertools.product(range(3), range(4)):
        # By turns on either side, so that they do not overlap.
        way = np.array([(-1) ** row * column / 2, (-1) ** column * row / 3])
        way *= np.array([floor.width, floor.length]) / 2 - radius
        while floor.room(floor.middle[:2] + way) < radius - 0.01:
            way *= 0.995
        coins.append(Coin(metal, "heads", *(floor.middle[:2] + way)))
    scene = Scene(build, coins)
    spots = np.array([(x, y) for x in np.linspace(-1, 1, 24) for y in np.linspace(-1, 1, 24)])
    spots = spots[np.hypot(*spots.T) < 0.85]
    pixels = np.concatenate([(x, y) + spots * r for x, y, r in map(scene.circle, coins)])
    light = scene.trace(scene.own_light(), pixels - 3, 6, 64).mean(axis=1) * shading(build, pixels)
    return light.reshape(len(coins), -1).mean(axis=1)


def scattered(build: Build, chance: random.Random) -> list[Coin]:
    """Each face of each metal, `LOOKS` times, anywhere on the floor."""
    floor, coins = build.floor, []
    for metal, face, _ in itertools.product(METALS, FACES, range(LOOKS)):
        for _ in range(2000):
            place = floor.middle[:2] + np.array([chance.uniform(-0.5, 0.5) * side for side in floor[1:3]])
            gaps = [math.dist(place, (c.x, c.y)) - c.metal.diameter / 2 - 1 for c in coins]
            if min([floor.room(place), *gaps]) > metal.diameter / 2:
                coins.append(Coin(metal, face, *place, chance.uniform(0, math.tau)))
                break
        else:
            return scattered(build, chance)
    return coins


class Shot:
    """One scene under one ceiling, exposed as the table would: by the first coin that it saw."""

    def __init__(self, scene: Scene, light: np.ndarray, first: Coin) -> None:
        self.scene = scene
        sensor = Sensor(scene.build, light)
        self.fit = fit_to(Circle(*scene.circle(first)), Fit("", 10_000, 1, (1, 1)), sensor.frame)
        self.frames: list[Picture] = [sensor.frame(self.fit) for _ in range(2)]

    def watched(self, purse: Purse) -> Floor:
        watcher = Watcher(purse)
        return [watcher.see(self.frames[number % 2], number / 4) for number in range(22)][-1]

    def found(self, floor: Floor, coin: Coin) -> Found | None:
        x, y, radius = self.scene.circle(coin)
        return next((f for f in floor.coins if math.dist((f.x, f.y), (x, y)) < radius / 2), None)


def score(lesson: Shot, look: int, tests: dict[str, Shot]) -> dict[str, Counter[str]]:
    """Teach one look of each face from the lesson's picture, and watch each of the others."""
    with tempfile.TemporaryDirectory() as scratch:
        purse = Purse(Path(scratch))
        floor = lesson.watched(purse)
        for coin in lesson.scene.coins[look::LOOKS]:
            if found := lesson.found(floor, coin):
                purse.teach(found.disc, coin.face, kind=coin.metal.name)
        return {ceiling: _verdicts(shot, shot.watched(purse)) for ceiling, shot in tests.items()}


def _verdicts(shot: Shot, floor: Floor) -> Counter[str]:
    verdicts = Counter([f"complaint of {floor.complaint}"] if floor.complaint else [])
    for coin in shot.scene.coins:
        if not (found := shot.found(floor, coin)):
            verdicts["missed"] += 1
        elif not found.face:
            verdicts["unsure"] += 1
        else:
            verdicts["read" if (found.kind, found.face) == (coin.metal.name, coin.face) else "wrong"] += 1
    verdicts["phantom"] += len(floor.coins) - len(shot.scene.coins) + verdicts["missed"]
    return verdicts


def shots(build: Build, chance: random.Random, seed: int, rays: int) -> dict[str, Shot]:
    scene = Scene(build, scattered(build, chance), seed)
    size = 1 if isinstance(build, Arm) else 1.5
    own, room = scene.picture(scene.own_light(), rays, size), scene.picture(scene.room_light(), 9, size)
    first = chance.choice(scene.coins)
    if not isinstance(
        build, Stand
    ):  # its light is uneven, so the guide asks for the shiniest coin, in the middle
        shiniest = [coin for coin in scene.coins if coin.metal == METALS[0]]
        first = min(shiniest, key=lambda coin: math.dist((coin.x, coin.y), build.floor.middle[:2]))
    return {name: Shot(scene, own + ceiling * room, first) for name, ceiling in CEILINGS.items()}


@click.command()
@click.option("--build", "name", type=click.Choice(list(BUILDS)), default="stand", show_default=True)
@click.option("--camera", type=click.Choice(list(MODULES)), help="[default: wide in the stand, or else 3]")
@click.option("--seed", default=1, help="Draws other coins, and lays them elsewhere.")
@click.option("--rays", default=49, help="To each pixel of a coin: a square number. With 0, nothing is read.")
@click.option("--picture", type=click.Path(path_type=Path), help="Save a frame under each ceiling.")
def main(name: str, camera: str | None, seed: int, rays: int, picture: Path | None) -> None:
    """Exits with 1 if the stand's light is uneven or too few coins are read in it, or if any is wrong."""
    rough = name != "stand"
    build = BUILDS[name](camera or ("3" if rough else "wide"))
    passed = True
    for metal in METALS:
        levels = brightnesses(build, metal)
        click.echo(f"{metal.name}: the brightest is {levels.max() / levels.min():.2f} times the darkest")
        passed &= rough or levels.max() / levels.min() <= MOST_UNEVEN
    if rays:
        chance = random.Random(seed)
        pair = [shots(build, chance, seed, rays) for _ in range(2)]
        if picture:
            both = np.hstack([shot.frames[0] for shot in pair[0].values()])
            cv2.imwrite(str(picture), cv2.resize(both, None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA))
        scores = [
            score(one["dim"], look, other) for one, other in (pair, pair[::-1]) for look in range(LOOKS)
        ]
        for ceiling in CEILINGS:
            total = sum((each[ceiling] for each in scores), Counter())
            tried = len(scores) * len(METALS) * len(FACES) * LOOKS
            click.echo(
                f"{ceiling} ceiling, of {tried}: {', '.join(f'{n} {word}' for word, n in total.items())}"
            )
            passed &= (rough or total["read"] >= LEAST_READ * tried) and not total["wrong"]
    raise SystemExit(int(not passed))


if __name__ == "__main__":
    main()
