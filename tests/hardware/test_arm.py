"""The arm, over a dice tray, measured from its rendered parts."""

import numpy as np
import pytest
from manifold3d import Manifold

from hardware.builds import BOX, FEET, Arm
from hardware.meshes import mesh
from tests.hardware.measuring import EYE_HEIGHT, SMALL_COIN, clashes, clear, guide, seats, solid

pytestmark = pytest.mark.usefixtures("openscad")
ARM = Arm("3")
OWN = ("box", "lid", *ARM.PRINTED, "mast", "arm_camera", "arm_ribbon")
FLIP_RADIUS = 60


def parts(*names):
    return [ARM.part(name) for name in names]


def test_nothing_is_in_the_way_of_a_flip_above_the_middle_of_the_tray():
    column = Manifold.cylinder(1000, FLIP_RADIUS).translate(ARM.floor.middle)
    assert [name for name in (*OWN, "phone") if (solid(ARM.part(name)) ^ column).volume()] == []
    assert f"{2 * FLIP_RADIUS} mm" in guide()


def test_it_stays_below_the_players_faces():
    assert max(part.bounds[1, 2] for part in parts(*OWN, "phone")) + FEET < EYE_HEIGHT - 100


def test_it_hides_little_of_the_tray_from_any_seat():
    eyes, places = seats(ARM.floor.middle), ARM.floor.grid(7) + np.array([0, 0, 0.01])
    bare, with_arm = (clear(parts("dice_tray", *more), eyes, places) for more in [(), (*OWN, "phone")])
    hidden = (bare & ~with_arm).mean(axis=1).max()
    assert hidden < 0.2
    assert f"at most {hidden:.0%}" in guide()


def test_its_light_reaches_all_the_tray_and_no_seated_eye():
    low, high = ARM.part("arm_strip").bounds
    strip = [(high[0] + 0.1, y, (low[2] + high[2]) / 2) for y in np.linspace(low[1], high[1], 9)]
    lit = clear(parts(*OWN, "dice_tray"), strip, ARM.floor.edge(SMALL_COIN / 2) + np.array([0, 0, 2]))
    assert lit.mean(axis=0).min() > 0.5
    for height in (250, EYE_HEIGHT):
        assert not clear(parts("head"), seats(ARM.floor.middle, height), strip).any()


def test_a_phone_lies_on_the_head_and_sees_the_whole_tray_through_its_notch():
    assert clashes({name: ARM.part(name) for name in (*OWN, "phone")}) == {}
    phone = ARM.part("phone")
    reach = phone.vertices @ ARM.axes[2]
    lens = phone.vertices[reach > reach.max() - 0.01].mean(axis=0) + ARM.axes[2]
    assert clear(parts(*OWN), [lens], ARM.floor.edge(0.5) + np.array([0, 0, 0.01])).all()


def test_it_does_not_tip_with_a_heavy_phone_and_the_lightest_pi():
    grams = {"phone": 240, "mast": 30, "buttons": 80, "breadboard": 40}
    grams |= {name: mesh(name).volume * 0.001 for name in ("box", "lid", *ARM.PRINTED)}
    middle = np.average([mesh(name).center_mass for name in grams], axis=0, weights=list(grams.values()))
    low, high = mesh(BOX[0]).bounds
    to_the_feet = np.minimum(middle - low, high - middle)[:2].min() - 10
    assert np.degrees(np.arctan2(to_the_feet, middle[2])) > 10  # degrees that it can be tilted


def test_the_guide_gives_these_figures():
    scales = SMALL_COIN * ARM.project(ARM.floor.edge(SMALL_COIN / 2))[:, 2]
    assert f"{scales.min():.0f} to {scales.max():.0f} pixels" in guide()
    assert f"{ARM.floor.width:.0f} × {ARM.floor.length:.0f} mm" in guide()
