"""Lay things out before a camera, light them, and note the truth about each."""

import cmath
import math
from dataclasses import dataclass
from random import Random

import numpy as np

from coinbowl_vision.dice.networks import MARK_REACH, NO_MARK, Make
from coinbowl_vision.dice.pyramids import REACH, STYLES
from coinbowl_vision.pictures import Array, circles
from coinbowl_vision.virtual.dice import rotation
from coinbowl_vision.virtual.solids import Solid
from training.materials import Material, any_colour, any_material
from training.moulds import Mould
from training.records import FACES, SCENE, SIDE, THINGS, record
from training.stock import Stock

PROBES = np.append(circles(np.ones(1), 8), 0)  # points round a face's marks, which must all be in view
SPOTS = 6  # on one thing, at most
TRUTH = record(
    place=("f4", 2),  # in pixels
    size="f4",  # 0 where there is no thing
    level="f4",  # the face that is nearest to square with the floor
    askew="f4",  # 1 if the thing leans, or lies on another
    answers=("f4", FACES),  # the reader's, for each face
    looks=("f4", (FACES, 3)),  # the way that each face looks: its slant, and how much towards the camera
    ups=("f4", (FACES, 2)),  # the way in the picture to the top of each face's numeral
    alike="f4",  # how many of its turns are as upright as one another
    probes=("f4", (len(PROBES), 2)),
    # For the speller: its answer, then a patch's middle and the ways to its right and its foot, in pixels.
    spots=("f4", (SPOTS, 7)),
)
MOST_LEAN = 0.5  # of the way to balancing on an edge, beyond which a player would throw again


@dataclass(frozen=True)
class Camera:
    axes: Array  # its right, down and forward
    eye: Array
    focal: float  # in pixels
    aside: complex  # the tangent from its axis to the scene's middle, as a scene is a part of a photo

    def ray(self, pixel: complex) -> Array:
        way = self.aside + (pixel - (SIDE - 1) * (0.5 + 0.5j)) / self.focal
        return np.asarray(np.array([way.real, way.imag, 1]) @ self.axes)

    def on_floor(self, pixel: complex) -> complex:
        ray = self.ray(pixel)
        return complex(*(self.eye - ray * self.eye[2] / max(ray[2], 0.2))[:2])

    def pixels(self, points: Array) -> Array:
        seen = (points - self.eye) @ self.axes.T
        middle = (SIDE - 1) / 2 - self.focal * np.array([self.aside.real, self.aside.imag])
        return np.asarray(self.focal * seen[..., :2] / seen[..., 2:] + middle)


@dataclass
class Laid:
    number: int  # of its mould
    mould: Mould
    material: Material
    size: float
    turn: float
    face: int  # that is square to the floor, or nearly
    pose: Array
    lean: float
    place: complex = 0
    lift: float = 0.0

    def reach(self, way: Array) -> float:
        """How far it goes from its middle, that way."""
        return self.size * min(self.mould.ball, float((self.mould.outline @ (way @ self.pose)).max()))

    def apart(self, other: "Laid", way: complex) -> float:
        """How far off, that way, the other would just be clear of it."""
        along = np.array([way.real, way.imag, 0]) / (abs(way) + 1e-9)
        return self.reach(along) + other.reach(-along)


def any_scene(luck: Random, stock: Stock) -> tuple[Array, Array]:
    """A record for the tracer, and the truth about each of its things."""
    scene, truths = np.zeros((), SCENE), np.zeros(THINGS, TRUTH)
    in_tray, below = luck.random() < 0.1, luck.random() < 0.14
    # From close by, a die's numerals and flecks are sharp things that are no dice.
    size = luck.uniform(60, 120) if luck.random() < 0.17 else luck.triangular(28, 58, 40)
    size = luck.uniform(15, 30) if in_tray else size
    camera = _any_camera(luck, size, below)
    things = _lay_out(luck, stock, camera, size, below, in_tray)
    scene["eye"], scene["corner"], scene["below"] = camera.eye, camera.ray(0), below
    scene["across"], scene["down"] = camera.axes[:2] / camera.focal
    scene["count"], scene["turn"] = len(things), luck.randrange(8)
    scene["ground"] = stock.any_ground(luck, in_tray)
    _light(luck, scene, things[0].material["body"])
    if below and luck.random() < 0.35:
        scene["frost"] = luck.uniform(0.03, 0.3)
    elif len(things) < 4 and luck.random() < 0.15:
        scene["margin"], scene["paint"] = luck.uniform(0.75, 1.2), np.square(any_colour(luck))
    for laid, thing, truth in zip(things, scene["things"], truths, strict=False):
        side = 1 if below else -1
        height = side * (laid.lift + laid.reach(np.array([0, 0, -side])))
        middle = np.array([laid.place.real, laid.place.imag, height])
        _note(truth, laid, middle, camera)
        if laid.mould.make and truth["size"]:
            _note_spots(truth, laid, middle, camera, below)
        thing["mould"], thing["place"], thing["axes"] = laid.number, middle, laid.pose.T
        thing["size"], thing["seed"] = laid.size, [luck.uniform(0, 99) for _ in range(3)]
        thing["seen"] = *truth["place"], truth["size"]
        for name, value in laid.material.items():
            thing["material"][name] = value
    return scene, truths


def _any_way(luck: Random, size: float) -> complex:
    return cmath.rect(size, luck.uniform(0, math.tau))


def _any_camera(luck: Random, size: float, below: bool) -> Camera:
    tilts = abs(luck.gauss(0, 5)), luck.uniform(5, 28), luck.uniform(28, 62)
    tilt = luck.choices(tilts, (90, 10, 0) if below else (56, 33, 11))[0]
    axes = rotation(lean=_any_way(luck, math.radians(tilt)))
    far = max(3.2 * 9 ** luck.random(), 1.1 * SIDE / size)  # in sides of a die
    aside = _any_way(luck, 0.45 * luck.random() ** 2 * (1 - tilt / 70))
    return Camera(axes, -far * np.array([aside.real, aside.imag, 1]) @ axes, size * far, aside)


def _lay_out(
    luck: Random, stock: Stock, camera: Camera, size: float, below: bool, in_tray: bool
) -> list[Laid]:
    """In small heaps, so that many touch, and some lie in rows."""
    things: list[Laid] = []
    spread = SIDE * luck.uniform(0.03, 0.28) if in_tray else SIDE / 2 - 0.65 * size
    heaps = luck.choice([1, 1, 2, 3, 5]) if in_tray else luck.choice([2, 6, 14, 20, 20])
    for _ in range(heaps):
        last = _any_thing(luck, stock, stock.any_mould(luck), below)
        last.place = camera.on_floor(complex(*(SIDE / 2 + luck.uniform(-spread, spread) for _ in range(2))))
        for _ in range(luck.choice([1, 1, 1, 1, 1, 2, 4]) + 2 * (last.mould.sort == "domino")):
            gaps = (abs(last.place - old.place) / old.apart(last, last.place - old.place) for old in things)
            if len(things) == THINGS or (not last.lift and any(gap < 0.9 for gap in gaps)):
                break
            things.append(last)
            if last.lift:
                break
            last = _beside(luck, stock, last, below)
    return things


def _any_thing(luck: Random, stock: Stock, number: int, below: bool, like: Laid | None = None) -> Laid:
    """`like` is a thing that it lies flush with."""
    mould = stock.moulds[number]
    face = luck.randrange(len(mould.answers) if mould.make else 2)
    turn = like.turn + luck.gauss(0, 0.04) if like else luck.uniform(0, math.tau)
    lean = mould.tipping * luck.uniform(0.2, 1) if luck.random() < 0.045 else 0
    pose = mould.solid.showing(face)
    if mould.make == Make("d4") and not below:
        pose = pose * [[1], [-1], [-1]]
    pose = rotation(turn, _any_way(luck, lean)) @ pose
    larger = {"coin": 1.1, "plastic": 1.3, "domino": 1.6}.get(mould.sort, 1)
    if mould.make == Make("d4"):  # or its shortened numerals could seldom be read
        larger = luck.uniform(1, 1.4)
    size = like.size if like else larger * luck.uniform(0.85, 1.15)
    return Laid(number, mould, any_material(luck, mould.sort), size, turn, face, pose, lean)


def _beside(luck: Random, stock: Stock, old: Laid, below: bool) -> Laid:
    twin = luck.random() < (0.3 if old.mould.sort == "die" else 0.75)
    flush = twin and luck.random() < 0.55
    new = _any_thing(
        luck, stock, old.number if twin else stock.any_mould(luck), below, old if flush else None
    )
    if twin or (new.mould.sort == old.mould.sort and luck.random() < 0.4):
        new.material = old.material
    way = cmath.rect(1, old.turn + luck.randrange(4) * math.pi / 2) if flush else _any_way(luck, 1)
    if luck.random() < 0.07 and old.mould.sort != "stick":
        new.place = old.place + way * luck.uniform(0.15, 0.75)
        new.lift = old.reach(np.array([0, 0, 1])) + old.reach(np.array([0, 0, -1]))
    else:
        aside = 1j * luck.gauss(0, 0.15) if flush else 0
        new.place = old.place + way * (
            old.apart(new, way) * luck.uniform(0.97, 1.05 if flush else 1.2) + aside
        )
    return new


def _light(luck: Random, scene: Array, body: Array) -> None:
    """Two lamps and the room, which light the floor about fully between them. And the floor's colour."""
    shares = np.array([luck.uniform(0.1, 1), luck.choice([0, luck.uniform(0, 0.6)]), luck.uniform(0.08, 0.9)])
    shares /= shares.sum()
    for lamp, share in zip(scene["lamps"], shares, strict=False):
        angle = luck.uniform(0.1, 1.25)
        way = _any_way(luck, math.sin(angle))
        lamp["way"], lamp["width"] = (way.real, way.imag, -math.cos(angle)), 0.04 * 14 ** luck.random()
        lamp["colour"] = [share / max(math.cos(angle), 0.6) * luck.uniform(0.88, 1.12) for _ in range(3)]
    scene["ambient"] = [shares[2] * luck.uniform(0.88, 1.12) for _ in range(3)]
    # As drawn, black felt, white paper, or the first thing's colour, on which little shows but its marks.
    tint, wash = luck.choices(
        [(1, 0), (luck.uniform(0.01, 0.15), 0), (0.25, luck.uniform(0.4, 0.8)), (0.08, 0.9 * body)],
        (62, 14, 16, 8),
    )[0]
    scene["tint"], scene["wash"] = [tint * luck.uniform(0.7, 1.3) for _ in range(3)], wash


def _note(truth: Array, laid: Laid, middle: Array, camera: Camera) -> None:
    mould, solid = laid.mould, laid.mould.solid
    ray = (middle - camera.eye) @ camera.axes.T
    far = float(np.linalg.norm(ray))
    truth["place"] = camera.pixels(middle)
    truth["size"] = laid.size * camera.focal / math.sqrt(ray[2] ** 3 / far) if ray[2] > 1.5 else 0
    normals = solid.normals[: len(mould.answers)] @ laid.pose.T
    ups = solid.ups[: len(mould.answers)] @ laid.pose.T
    truth["alike"] = 4 if mould.sort == "pips" else 1
    answers, level = mould.answers, laid.face if mould.make else 0
    if mould.make == Make("d4"):  # its result is the same from any side
        ups, truth["alike"] = ups[[level]], 3
        normals, answers, level = normals[[level]] * -np.sign(normals[level, 2]), [answers[level]], 0
    way = complex(ray[1], -ray[0])
    looking = rotation(lean=way / (abs(way) + 1e-9) * math.acos(ray[2] / far)) @ camera.axes
    truth["looks"][:, 2] = -9
    truth["looks"][: len(answers)] = normals @ looking.T * (1, 1, -1)
    truth["ups"][: len(answers)] = ups @ looking[:2].T
    truth["answers"][: len(answers)], truth["level"] = answers, level
    truth["askew"] = laid.lift > 0.3 or laid.lean > MOST_LEAN * mould.tipping
    face = laid.face
    probes = PROBES * (0.38 if mould.sort == "pips" else 0.21)
    points = np.outer(probes.real, solid.rights[face]) + np.outer(probes.imag, solid.ups[face])
    points += solid.normals[face] * solid.depths[face]
    truth["probes"] = camera.pixels(middle + laid.size * points @ laid.pose.T)


def _note_spots(truth: Array, laid: Laid, middle: Array, camera: Camera, below: bool) -> None:
    """The level face, or a pyramid's three numerals and the places where the other style would have them."""
    mould, solid, level = laid.mould, laid.mould.solid, laid.face
    if mould.make != Make("d4"):
        spots = [(level, solid.ups[level], 0.0, mould.mark(level))]
    else:
        pairs = [(level, other) if below else (other, level) for other in range(4) if other != level]
        spots = [
            (face, _towards_tip(solid, face, rest), out, mark)
            for face, rest in pairs
            for out, mark in ((mould.out, mould.mark(rest)), (STYLES[mould.out > 0], NO_MARK))
        ]
    for row, (face, up, out, mark) in zip(truth["spots"], spots, strict=False):
        normal = solid.normals[face]
        at = normal * solid.depths[face] + out * up
        points = at + REACH * np.array([(0, 0, 0), np.cross(up, normal), -up])
        place, right, foot = camera.pixels(middle + laid.size * points @ laid.pose.T) @ (1, 1j)
        right, foot = right - place, foot - place
        if (foot * right.conjugate()).imag < 0.15 * abs(right) ** 2:  # it looks away from the camera
            continue
        if mould.make and mould.make != Make("d4"):
            foot *= MARK_REACH[mould.make] * truth["size"] / abs(foot)
            right = -1j * foot
        row[:] = mark, place.real, place.imag, right.real, right.imag, foot.real, foot.imag


def _towards_tip(solid: Solid, face: int, rest: int) -> Array:
    """The way up one face of a pyramid, when it rests on another."""
    normal, tip = solid.normals[face], -solid.normals[rest]
    way = tip - normal * (tip @ normal)
    return np.asarray(way / np.linalg.norm(way))
