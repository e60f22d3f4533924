"""The stand is measured from its rendered meshes, against the cameras' published figures."""

import itertools
import math
from typing import NamedTuple

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh

from coinbowl_vision.cameras.fitting import DIOPTRES
from coinbowl_vision.cameras.pi import FRAME_SIDE
from coinbowl_vision.coins.search import LARGEST, SMALLEST
from hardware.drawings.manual import DOCS

PRINTED = ("box", "lid", "tower", "diffuser", "deck", "dish", "bowl", "tray")
BOUGHT = ("glass", "strip", "camera", "pi", "breadboard", "buttons", "light")
OPAQUE = ("tower", "deck", "dish")
BED = 220
SMALL_COIN, LARGE_COIN = 19, 40  # a US cent, and a large fantasy token
EYE_HEIGHT, EYE_DISTANCE = 450, 550  # above the table, and from the middle of the floor


class Module(NamedTuple):
    name: str
    degrees: float  # across the picture's short side, all of which a square frame keeps
    nearest_focus: float


MODULES = {"wide": Module("3 Wide", 67, 50), "3": Module("3", 41, 100), "2": Module("2", 48.8, 100)}


def radii(points):
    return np.hypot(points[:, 0], points[:, 1])


def circle(radius, height, count=12):
    angles = np.linspace(0, math.tau, count, endpoint=False) + 0.1
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles), np.full(count, height)])


class Stand:
    def __init__(self, render, camera):
        self.part = lambda name: render(name, camera)
        self.module = MODULES[camera]
        self.lens = self.part("camera").bounds[1, 2]
        self.underside, self.floor = self.part("glass").bounds[:, 2]
        self.floor_radius = radii(self.part("dish").vertices).min()
        self.ring_radius = radii(self.part("diffuser").vertices).min()
        self.ring_bottom, self.ring_top = self.part("diffuser").bounds[:, 2]
        self.distance = self.floor - self.lens
        self.view_radius = self.distance * math.tan(math.radians(self.module.degrees / 2))

    def pixels(self, millimetres):
        return millimetres * FRAME_SIDE / (2 * self.view_radius)

    def clear(self, starts, ends):
        """Whether each start sees each end past the printed parts, as [start, end]."""
        pairs = np.array(list(itertools.product(starts, ends)))
        origins, ways = pairs[:, 0], pairs[:, 1] - pairs[:, 0]
        solid = trimesh.util.concatenate([self.part(name) for name in OPAQUE])
        hits, rays, _ = solid.ray.intersects_location(origins, ways)
        short = np.linalg.norm(hits.reshape(-1, 3) - origins[rays], axis=1) < np.linalg.norm(
            ways[rays], axis=1
        )
        return ~np.isin(np.arange(len(pairs)), rays[short]).reshape(len(starts), len(ends))


@pytest.fixture(params=MODULES)
def stand(request, render):
    return Stand(render, request.param)


@pytest.mark.parametrize("name", PRINTED)
def test_a_part_is_one_watertight_piece_that_fits_the_bed(stand, name):
    part = stand.part(name)
    assert part.is_volume
    mesh = Mesh(np.array(part.vertices, np.float32), np.array(part.faces, np.uint32))
    assert len(Manifold(mesh).decompose()) == 1
    assert max(part.extents) <= BED


@pytest.mark.parametrize("name", [name for name in PRINTED if name != "box"])  # the box bridges its windows
def test_a_part_prints_without_support(stand, name):
    part = stand.part(name)
    off_the_bed = part.triangles_center[:, 2] > part.bounds[0, 2] + 0.01
    assert part.face_normals[off_the_bed, 2].min() >= -math.sin(math.radians(45))


def test_nothing_clashes(stand):
    assembled = [name for name in PRINTED + BOUGHT if name not in ("bowl", "tray")]
    clashes = {}
    for pair in itertools.combinations(assembled, 2):
        both = trimesh.boolean.intersection([stand.part(name) for name in pair])
        with np.errstate(invalid="ignore", divide="ignore"):  # parts that only touch have no centre of mass
            if not both.is_empty and both.volume > 1:
                clashes[pair] = both.volume
    assert clashes == {}


@pytest.mark.parametrize(
    ("upper", "lower"),
    [
        ("pi", "box"),
        ("lid", "box"),
        ("camera", "lid"),
        ("tower", "lid"),
        ("diffuser", "tower"),
        ("deck", "tower"),
        ("glass", "deck"),
        ("dish", "glass"),
    ],
)
def test_each_part_rests_on_the_one_below(stand, upper, lower):
    sunk = stand.part(upper).copy().apply_translation([0, 0, -0.2])
    assert trimesh.boolean.intersection([sunk, stand.part(lower)]).volume > 2


def test_the_whole_floor_is_in_view_even_from_a_tilted_camera(stand):
    askew = stand.distance * math.tan(math.radians(stand.module.degrees / 2 - 1.5))
    assert askew > stand.floor_radius
    assert stand.clear([(0, 0, stand.lens)], circle(stand.floor_radius - 0.1, stand.floor)).all()


def test_the_floor_can_be_brought_into_focus(stand):
    assert stand.distance > stand.module.nearest_focus
    assert min(DIOPTRES) < 1000 / stand.distance < max(DIOPTRES)


def test_coins_are_large_enough_to_read_and_of_a_size_that_is_searched_for(stand):
    assert stand.pixels(SMALL_COIN) >= 150
    assert stand.pixels(SMALL_COIN / 2) > SMALLEST * FRAME_SIDE
    assert stand.pixels(LARGE_COIN / 2) < LARGEST * FRAME_SIDE


def reflection(stand):
    """The least radius at which the glass's underside mirrors the ring."""
    lens, ring = stand.underside - stand.lens, stand.underside - stand.ring_bottom
    return stand.ring_radius * lens / (lens + ring)


def test_the_rings_reflection_falls_outside_the_floor(stand):
    assert reflection(stand) > stand.floor_radius + 5


def test_the_ring_is_low_and_lights_all_the_floor_from_every_side(stand):
    middle = (stand.ring_top + stand.ring_bottom) / 2
    assert 5 < math.degrees(math.atan2(stand.floor - middle, stand.ring_radius)) < 20
    places = [(radius, 0, stand.underside) for radius in (0, stand.floor_radius / 2, stand.floor_radius)]
    assert stand.clear(circle(stand.ring_radius, middle), places).all()


def test_the_ring_is_hidden_from_seated_eyes_and_seen_by_someone_who_leans_over(stand):
    heights = (stand.ring_bottom + 2, stand.ring_top)
    ring = np.vstack([circle(stand.ring_radius, height, 24) for height in heights])
    seated = [(EYE_DISTANCE, 0, height) for height in (250, 350, EYE_HEIGHT)]
    assert not stand.clear(seated, ring).any()
    assert stand.clear([(200, 0, stand.floor + 180)], ring).any()


def test_the_manual_gives_these_figures(stand):
    figures = [stand.distance, stand.part("dish").bounds[1, 2], stand.pixels(SMALL_COIN), stand.pixels(24)]
    row = " | ".join(f"{figure:.0f}" for figure in [*figures, reflection(stand)])
    assert f"| Module {stand.module.name} | {row} |" in (DOCS / "build.md").read_text(encoding="utf-8")
