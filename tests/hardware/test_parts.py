"""What both builds must satisfy: the parts print, they fit together, and the camera can do its job."""

import math
import re

import numpy as np
import pytest

from coinbowl.doctor.status import SMALLEST_COIN
from coinbowl_vision.cameras.fitting import DIOPTRES
from coinbowl_vision.coins.search import LARGEST, SMALLEST
from hardware.builds import BOX, MODULES, Arm, Stand
from hardware.meshes import SHAPES, mesh
from tests.hardware.measuring import LARGE_COIN, SMALL_COIN, clashes, clear, guide, rests_on, solid

pytestmark = pytest.mark.usefixtures("openscad")

BED = 220
PRINTED = re.search(r"^PRINTED := (.+)", (SHAPES.parent / "checks.mk").read_text(), re.MULTILINE)[1].split()
PIS = ("3", "4", "5", "zero")
RIBBON, SLACK = 500, 20
BUILDS = [*map(Stand, MODULES), Arm("3")]
every_build = pytest.mark.parametrize("build", BUILDS, ids=str)


@pytest.mark.parametrize("name", PRINTED)
def test_a_part_is_one_watertight_piece_that_fits_the_bed_and_needs_no_support(name):
    part = mesh(name, assembled=False)
    assert part.is_volume
    assert len(solid(part).decompose()) == 1
    assert max(part.extents) <= BED
    overhangs = (part.face_normals[:, 2] < -math.sin(math.radians(46))) & (
        part.triangles_center[:, 2] > part.bounds[0, 2] + 0.01
    )
    if name == "box" or name.startswith(
        "tower"
    ):  # their windows and slots have level tops, which are bridged
        overhangs &= part.face_normals[:, 2] > -0.999
    assert not overhangs.any()
    assert f"`{name}`" in guide()


@every_build
def test_nothing_clashes(build):
    assert clashes({name: build.part(name) for name in (*BOX, "pi", *build.PRINTED, *build.BOUGHT)}) == {}


@pytest.mark.parametrize("pi", PIS)
@pytest.mark.parametrize("build", [Stand("wide"), Arm("3")], ids=str)
def test_each_pi_takes_its_plugs_with_their_cables_and_its_ribbon_reaches(build, pi):
    parts = {name: build.part(name) for name in (*BOX, *build.PRINTED, *build.BOUGHT)}
    ribbon = next(name for name in parts if name.endswith("ribbon"))
    parts |= {name: mesh(name, pi=pi) for name in ("pi", "plugs", ribbon)}
    assert clashes(parts) == {}
    assert rests_on(parts["pi"], parts["box"])
    assert parts[ribbon].area / 2 / 16.3 + SLACK < RIBBON


@pytest.mark.parametrize(
    "pair",
    [
        *(
            "lid box",
            "stand_camera tower",
            "mask tower",
            "ring tower",
            "deck tower",
            "glass deck",
            "frame glass",
        ),
        *("wall frame", "mast foot", "head mast", "phone head"),
    ],
)
def test_each_part_rests_on_the_one_below(pair):
    assert rests_on(*map(mesh, pair.split()))


@every_build
def test_the_whole_floor_is_in_view_even_from_a_camera_that_sits_askew(build):
    edge = build.floor.edge(1) + np.array([0, 0, 0.01])
    spare = build.focal_length * math.radians(1.5)
    places = build.project(edge)[:, :2]
    assert (places > spare).all() and (places < np.array(build.frame) - spare).all()
    opaque = [build.part(name) for name in (*build.PRINTED, *build.BOUGHT) if name not in ("glass", "wall")]
    assert clear(opaque, [build.lens + 0.1 * build.axes[2]], edge).all()


@every_build
def test_the_floor_can_be_brought_into_focus(build):
    distance = np.linalg.norm(build.floor.middle - build.lens)
    assert distance > build.module.nearest_focus
    assert min(DIOPTRES) < 1000 / distance < max(DIOPTRES)


@every_build
def test_coins_are_large_enough_to_read_and_of_a_size_that_is_searched_for(build):
    scales = build.project(build.floor.edge(SMALL_COIN / 2))[:, 2]
    assert SMALL_COIN * scales.min() > SMALLEST_COIN["below" if isinstance(build, Stand) else "above"]
    assert SMALL_COIN / 2 * scales.min() > SMALLEST * build.frame[1]
    assert LARGE_COIN / 2 * scales.max() < LARGEST * build.frame[1]
