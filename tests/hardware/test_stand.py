"""The stand, measured from its rendered parts."""

import numpy as np
import pytest

from hardware.builds import BOX, FEET, MODULES, Stand
from hardware.meshes import mesh
from tests.hardware.measuring import SMALL_COIN, clear, guide, seats

pytestmark = pytest.mark.usefixtures("openscad")
LOW = Stand("wide")


@pytest.fixture(params=MODULES)
def stand(request):
    return Stand(request.param)


def printed(stand):
    return [stand.part(name) for name in stand.PRINTED]


def least_seen(stand):
    """The share of the floor that the worst seat sees, over the frame and through the clear wall."""
    places = stand.floor.grid(4) + np.array([0, 0, 0.01])
    return clear([*printed(stand), mesh("box")], seats(stand.floor.middle), places).mean(axis=1).min()


def test_the_low_stands_floor_is_low_and_large():
    assert LOW.floor.middle[2] + FEET <= 130
    assert LOW.floor.area >= 16_000
    assert f"{LOW.floor.area / 100:.0f} cm²" in guide()


def test_a_seated_player_sees_most_of_the_low_stands_floor_from_any_side():
    assert max(mesh(name).bounds[1, 2] for name in BOX) < LOW.floor.middle[2]
    assert least_seen(LOW) >= 0.8


def test_the_pi_lies_beside_the_camera():
    assert mesh("pi").bounds[1, 0] < LOW.part("tower").bounds[0, 0]
    assert LOW.lens[2] < mesh("pi").bounds[1, 2]


def mirrored(stand, part, opaque):
    """Whether the lens sees each corner of this part in the glass, somewhere on the floor."""
    underside = stand.part("glass").bounds[0, 2]
    corners = part.vertices + np.array([0, 0, 0.01])
    images = corners * (1, 1, -1) + (0, 0, 2 * underside)
    spots = stand.lens + (images - stand.lens) * (underside - stand.lens[2]) / (images[:, 2:] - stand.lens[2])
    on_floor = stand.floor.room(spots) > 0
    return [
        clear(opaque, [spot], [corner]).item()
        for spot, corner in zip(spots[on_floor], corners[on_floor], strict=True)
    ]


def test_the_glass_does_not_mirror_the_ring(stand):
    assert not any(mirrored(stand, stand.part("ring"), printed(stand)))


@pytest.mark.parametrize("name", ["stand_camera", "stand_ribbon"])
def test_the_mask_hides_the_board_and_the_ribbon_which_the_glass_would_mirror(stand, name):
    part = stand.part(name).copy()
    part.update_vertices(np.hypot(*part.vertices[:, :2].T) > 8)  # all but the lens's own black housing
    assert any(mirrored(stand, part, [stand.part("tower")]))
    assert not any(mirrored(stand, part, printed(stand)))


def ring_points(stand):
    """All round the strip, at the foot of its glowing line, which is the last of it to be hidden."""
    ring = stand.part("ring")
    corners = ring.triangles[np.sum(ring.face_normals[:, :2] * ring.triangles_center[:, :2], axis=1) < -1]
    points = np.concatenate([corners.mean(axis=1), corners[:, :2].mean(axis=1), corners[:, 1:].mean(axis=1)])
    return points * (0.999, 0.999, 0) + (0, 0, ring.bounds[:, 2].mean() - 1.5)


def test_the_ring_lights_the_middle_of_the_floor_from_every_side(stand):
    assert clear(printed(stand), [(0, 0, stand.part("glass").bounds[0, 2])], ring_points(stand)).all()


def test_the_ring_is_hidden_from_eyes_that_are_seated_or_standing(stand):
    for height in (300, 400, 900) if stand == LOW else (400, 900):
        assert not clear(printed(stand), seats(stand.floor.middle, height, 8), ring_points(stand)).any()


def test_the_guide_gives_these_figures(stand):
    floor = stand.floor.middle
    figures = [
        floor[2] - stand.lens[2],
        floor[2] + FEET,
        stand.part("wall").bounds[1, 2] + FEET,
        SMALL_COIN * stand.project(floor)[2],
    ]
    row = " | ".join(f"{figure:.0f}" for figure in figures)
    assert f"| Module {stand.module.name} | {row} | {least_seen(stand):.0%} |" in guide()
