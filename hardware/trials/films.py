"""Film simulated throws of numbered dice, for the slow-Pi benchmark: `make trial-films`.

MuJoCo throws them, and the virtual dish draws them. No film is of real dice. Lengths are in metres here.
"""

import cmath
import json
import math
from itertools import cycle, islice
from pathlib import Path

import click
import cv2
import mujoco
import numpy as np

from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.pictures import blur
from coinbowl_vision.virtual.numbered import Numbered, draw_numbered
from coinbowl_vision.virtual.numerals import usual_die
from coinbowl_vision.virtual.scene import paste
from hardware.builds import Oblong
from hardware.trials.throws import DIE, STEP, Dish, model_of

SIDE, FPS = 960, 30
DISH = Dish(Oblong((0, 0, 0), 160, 160, 30), wall=100, bounce=0.4)
LENS, VIEW = 0.24, 0.19  # from the floor, and the width of floor that it sees
HANDFUL = 3
STILL = 2e-4  # the furthest that a corner of a die at rest moves between frames
LONGEST, LINGER, LIFT, PAUSE = 5, 2, 0.3, 1  # seconds
FLAT = math.cos(math.radians(8))
AXES = {"above": np.diag([1, -1, -1]), "below": np.eye(3)}  # the camera's right, down and forward

Poses = list[tuple[np.ndarray, np.ndarray]]  # each die's place and rotation


def throw(kinds: list[str], chance: np.random.Generator) -> list[Poses]:
    """Frame by frame, until all lie still."""
    corners = {kind: " ".join(map(str, DIE * usual_die(kind)[0].corners.ravel())) for kind in kinds}
    meshes = "".join(f'<mesh name="{kind}" vertex="{points}"/>' for kind, points in corners.items())
    model = model_of(DISH, [f'<geom type="mesh" mesh="{kind}" density="1200"/>' for kind in kinds], meshes)
    data, way = mujoco.MjData(model), cmath.rect(1, chance.uniform(0, math.tau))
    for number, (place, speed) in enumerate(
        zip(data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6), strict=True)
    ):
        start, turn = way * complex(-0.045, 0.03 * (number - 1)), chance.normal(size=4)
        place[:] = [start.real, start.imag, chance.uniform(0.06, 0.08), *turn / np.linalg.norm(turn)]
        speed[:] = [*np.multiply((way.real, way.imag, 0), chance.uniform(0.2, 0.5)), *chance.normal(0, 15, 3)]
    frames: list[Poses] = []
    while data.time < LONGEST and not (len(frames) > 5 and _moved(frames[-5], frames[-1]) < STILL):
        mujoco.mj_step(model, data, round(1 / FPS / STEP))
        frames.append(list(zip(data.xpos[1:].copy(), data.xmat[1:].reshape(-1, 3, 3).copy(), strict=True)))
    while _moved(frames[-2], frames[-1]) < STILL:
        frames.pop()
    return frames


def _moved(before: Poses, after: Poses) -> float:
    pairs = zip(before, after, strict=True)
    return max(math.dist(a[0], b[0]) + DIE * abs(a[1] - b[1]).max() for a, b in pairs)


def result(kind: str, rotation: np.ndarray) -> tuple[int | str, bool]:
    """The number that is up, named with its kind unless that is a d6; and whether the die lies flat."""
    solid, numbers = usual_die(kind)
    ups = (solid.normals @ rotation[2]) * (-1 if kind == "d4" else 1)
    number = numbers[ups.argmax()]
    return number if kind == "d6" else f"{kind}:{number}", ups.max() > FLAT


def backdrop(chance: np.random.Generator) -> np.ndarray:
    """Green felt, in a wooden tray on a table."""
    steps = (np.arange(SIDE) / SIDE - 0.5) * VIEW * 1000
    room = DISH.floor.room(np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)).reshape(SIDE, SIDE, 1)
    colours = np.select([room > 0, room > -6], [(45, 70, 35), (60, 105, 150)], (95, 110, 120))
    grain = 1 + 0.25 * blur(chance.normal(size=(SIDE, SIDE)), 1.2)
    return np.clip(colours * grain[..., None], 0, 255).astype(np.uint8)


def draw(ground: np.ndarray, kinds: list[str], poses: Poses, mount: str, smear: float, fade: float = 0):
    frame, axes = ground.copy(), AXES[mount]
    dice = sorted(zip(kinds, poses, strict=True), key=lambda die: -(axes @ die[1][0])[2])
    for kind, (place, rotation) in dice:
        x, y, far = axes @ place + (0, 0, LENS)
        slant, focal = complex(x, y) / far, SIDE * LENS / VIEW
        die = Numbered(kind, NUMBERS[kind][0])
        image = draw_numbered(die, axes @ rotation, focal * DIE / far, slant, 0.5 + 0.3j)
        image = blur(image, 0.7 + smear) * (1 - fade)
        paste(frame, focal * slant + (SIDE - len(image)) * (0.5 + 0.5j), image[..., :3], image[..., 3:])
    return frame


def film(path: Path, mount: str, throws: int, seed: int) -> None:
    chance, bag = np.random.default_rng(seed), cycle(NUMBERS)
    ground, truths = backdrop(chance), []
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), FPS, (SIDE, SIDE))
    time = 0.0
    for _ in range(throws):
        kinds = list(islice(bag, HANDFUL))
        poses = throw(kinds, chance)
        smears = [min(4, 300 * _moved(*pair)) for pair in zip(poses, [*poses[1:], poses[-1]], strict=True)]
        falling = [draw(ground, kinds, now, mount, smear) for now, smear in zip(poses, smears, strict=True)]
        fades = np.linspace(0.1, 1, round(LIFT * FPS))
        lifting = [draw(ground, kinds, poses[-1], mount, 4 * fade, fade) for fade in fades]
        frames = [*[ground] * PAUSE * FPS, *falling, *[falling[-1]] * LINGER * FPS, *lifting]
        for frame in frames:
            writer.write(frame)
        faces, flat = zip(
            *(result(kind, pose[1]) for kind, pose in zip(kinds, poses[-1], strict=True)), strict=True
        )
        start = time + PAUSE
        times = {"from": round(start, 3), "rest": round(start + (len(poses) - 1) / FPS, 3)}
        truths.append({**times, "faces": faces, "may_ask": flat.count(False)})
        time += len(frames) / FPS
    writer.release()
    path.with_suffix(".json").write_text(json.dumps({"mount": mount, "simulated": True, "throws": truths}))


@click.command()
@click.option("--into", type=click.Path(path_type=Path), default="build/dice/videos", show_default=True)
@click.option("--throws", default=14, show_default=True, help="Of three dice, in each film.")
@click.option("--seed", default=1)
def main(into: Path, throws: int, seed: int) -> None:
    """Write a film from above and one from below, each with the truth beside it."""
    into.mkdir(parents=True, exist_ok=True)
    for number, mount in enumerate(AXES):
        film(into / f"{mount}-numbered.mp4", mount, throws, seed + number)


if __name__ == "__main__":
    main()
