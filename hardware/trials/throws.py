"""Throw coins and dice at the stand's dish, in MuJoCo, and count those that leave it: `make trial-throws`.

Lengths are in metres here.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import click
import mujoco
import numpy as np

from hardware.builds import Oblong, Stand

MOST_LOST = 1 / 20
GRAVITY, FRICTION = 9.81, 0.3
STEP, KNOCK = 1e-4, 1.5e-3  # seconds: of the simulation, and that a contact lasts
AIM = 0.02  # the deviation of a throw from the middle of the floor, along and across it
COINS = ((0.019, 0.0015), (0.024, 0.0018), (0.03, 0.0025))  # diameter and thickness
DIE, DICE = 0.016, 5


class Dish(NamedTuple):
    floor: Oblong  # in millimetres
    wall: float  # the same
    bounce: float  # the share of its speed that a ball keeps, off the floor or the wall


class Launch(NamedTuple):
    place: np.ndarray
    speed: np.ndarray
    spin: np.ndarray  # about its own axes


def model_of(dish: Dish, bodies: list[str], meshes: str = "") -> mujoco.MjModel:
    # A contact is a spring and a damper, whose ratio gives the bounce.
    damping = -math.log(dish.bounce) / math.hypot(math.pi, math.log(dish.bounce))
    stiffness = (math.pi / KNOCK) ** 2
    thick, height = 0.003, dish.wall / 1000
    corners = dish.floor.edge(-1000 * thick / 2)[:, :2] / 1000
    panels = [
        f'<geom type="box" size="{math.dist(a, b) / 2 + 0.0003} {thick / 2} {height / 2}" euler="0 0 '
        f'{math.degrees(math.atan2(*(b - a)[::-1]))}" pos="{(a + b)[0] / 2} {(a + b)[1] / 2} {height / 2}"/>'
        for a, b in zip(corners, np.roll(corners, -1, axis=0), strict=True)
    ]
    return mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <option timestep="{STEP}" cone="elliptic" integrator="implicitfast"><flag energy="enable"/></option>
          <default><geom friction="{FRICTION}" solimp="0.95 0.95 0.001"
                         solref="{-stiffness} {-2 * damping * math.sqrt(stiffness)}"/></default>
          <asset>{meshes}</asset>
          <worldbody>
            <geom type="plane" size="1 1 1"/>{"".join(panels)}
            {"".join(f"<body><freejoint/>{body}</body>" for body in bodies)}
          </worldbody>
        </mujoco>""")


def measured_bounce(dish: Dish) -> float:
    """Of a ball at 2 m/s, as the simulation's contacts give only roughly what they are asked for."""
    model = model_of(dish, ['<geom size="0.01"/>'])
    data = mujoco.MjData(model)
    data.qpos[2], data.qvel[2] = 0.011, -2
    mujoco.mj_step(model, data, 100)
    return math.sqrt(data.qvel[2] ** 2 + 2 * GRAVITY * (data.qpos[2] - 0.01)) / 2


def _level(chance: np.random.Generator, size: float) -> np.ndarray:
    angle = chance.uniform(0, math.tau)
    return size * np.array([math.cos(angle), math.sin(angle), 0])


def _aimed(
    chance: np.random.Generator, height: float, sideways: np.ndarray, down: float, mouth: float
) -> tuple:
    """The place and speed at this height of a thing that would cross the dish's mouth near its middle."""
    time = (math.sqrt(down**2 + 2 * GRAVITY * (height - mouth)) - down) / GRAVITY
    return np.array([*chance.normal(0, AIM, 2), height]) - sideways * time, sideways - (0, 0, down)


def flip(dish: Dish, chance: np.random.Generator) -> tuple[list[str], list[Launch]]:
    """It rises 150 to 300 mm above the floor, turning over 8 to 25 times a second."""
    diameter, thickness = COINS[chance.integers(len(COINS))]
    height = dish.wall / 1000 + diameter
    down = math.sqrt(2 * GRAVITY * max(chance.uniform(0.15, 0.3) - height, 0))
    place, speed = _aimed(chance, height, _level(chance, chance.uniform(0.1, 0.4)), down, dish.wall / 1000)
    spin = _level(chance, math.tau * chance.uniform(8, 25))
    spin[2] = chance.normal(0, 15)
    return [f'<geom type="cylinder" size="{diameter / 2} {thickness / 2}" density="8500"/>'], [
        Launch(place, speed, spin)
    ]


def roll(dish: Dish, chance: np.random.Generator) -> tuple[list[str], list[Launch]]:
    """A handful, let go 20 to 50 mm above the wall's top."""
    height = dish.wall / 1000 + chance.uniform(0.02, 0.05)
    place, speed = _aimed(chance, height, _level(chance, chance.uniform(0.2, 0.6)), 0, dish.wall / 1000)
    heap = 0.0145 * np.array([(1, 1, 0), (1, -1, 0), (-1, 1, 0), (-1, -1, 0), (0, 0, 1.5)])
    launches = [
        Launch(place + o, speed + chance.normal(0, 0.05, 3), chance.normal(0, 15, 3)) for o in heap[:DICE]
    ]
    return [f'<geom type="box" size="{DIE / 2} {DIE / 2} {DIE / 2}" density="1200"/>'] * DICE, launches


def lost(dish: Dish, throw: Callable, chance: np.random.Generator) -> list[bool]:
    """For each thing in one throw, whether it ended outside."""
    bodies, launches = throw(dish, chance)
    model = model_of(dish, bodies)
    data = mujoco.MjData(model)
    places, speeds = data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6)
    for place, speed, launch in zip(places, speeds, launches, strict=True):
        turn = chance.normal(size=4)
        place[:], speed[:] = [*launch.place, *turn / np.linalg.norm(turn)], [*launch.speed, *launch.spin]
    masses = model.body_mass[1:]
    while data.time < 3:
        mujoco.mj_step(model, data, 200)
        outside = dish.floor.room(1000 * places[:, :2]) < 0
        moving = masses * np.sum(speeds[:, :3] ** 2, axis=1) + np.sum(
            model.body_inertia[1:] * speeds[:, 3:] ** 2, axis=1
        )
        could_rise_to = places[:, 2] + moving / 2 / masses / GRAVITY
        # What is inside has not the energy to climb the wall, with some to spare for a knock from another.
        if np.all(np.where(outside, places[:, 2] < 0.03, could_rise_to < 0.7 * dish.wall / 1000)):
            break
    return list(outside)


def share_lost(dish: Dish, throw: Callable, things: int, seed: int) -> float:
    chance, fates = np.random.default_rng(seed), []
    while len(fates) < things:
        fates += lost(dish, throw, chance)
    return float(np.mean(fates))


@click.command()
@click.option(
    "--wall", "walls", type=float, multiple=True, help="A height to try, in mm.  [default: the stand's]"
)
@click.option(
    "--floor", "size", type=(float, float, float), help="Another width, length and corner radius, in mm."
)
@click.option("--bounce", type=click.FloatRange(0.05, 0.95), default=0.6, show_default=True)
@click.option("--things", default=400, show_default=True, help="How many coins, and how many dice.")
@click.option("--seed", default=1)
def main(walls: tuple[float, ...], size: tuple | None, bounce: float, things: int, seed: int) -> None:
    """Exits with 1 if more than 1 in 20 leaves the dish."""
    stand = Stand("wide")
    floor = Oblong((0, 0, 0), *size) if size else stand.floor
    worst = 0.0
    for wall in walls or [stand.part("wall").bounds[1, 2] - stand.floor.middle[2]]:
        dish = Dish(floor, wall, bounce)
        coins, dice = (share_lost(dish, throw, things, seed) for throw in (flip, roll))
        worst = max(worst, coins, dice)
        click.echo(
            f"floor {floor.width:.0f} × {floor.length:.0f}, wall {wall:.0f}, "
            f"bounce {measured_bounce(dish):.2f}: {coins:.1%} of coins and {dice:.1%} of dice left"
        )
    raise SystemExit(int(worst > MOST_LOST))


if __name__ == "__main__":
    main()
