"""The real picamera2, over a stand-in for libcamera."""

import importlib.util
import sys
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from coinbowl_vision import Photo, VisionError, camera_opener
from coinbowl_vision.cameras import fitting, pi, usb
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene

pytestmark = [
    pytest.mark.skipif(not importlib.util.find_spec("picamera2"), reason="picamera2 is not installed"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:picamera2"),
]


@pytest.fixture
def plug():
    from tests.vision import fake_libcamera

    fake_libcamera.install()
    yield fake_libcamera.plug
    fake_libcamera.plug(None)


@pytest.fixture
def memory(tmp_path):
    return tmp_path / "camera.json"


@pytest.fixture
def open_camera(memory):
    return lambda spec="pi": closing(camera_opener(spec, memory=memory)())


def dish_with(*faces):
    """As the whole of a 16:9 sensor sees it."""
    scene = Scene(3, side=540)
    for face in faces:
        scene.lay(demo_coin()[face])
    return cv2.copyMakeBorder(scene.draw(0), 0, 0, 210, 210, cv2.BORDER_CONSTANT)


@pytest.mark.parametrize(("model", "width"), [("imx219", 1280), ("imx708", 1440)])
def test_frames_are_oblong_and_show_the_sensors_whole_height_in_bgr(plug, open_camera, model, width):
    hardware = plug(model)
    hardware.scene = np.zeros((480, 640, 3), np.uint8)
    hardware.scene[:10] = (255, 0, 0)
    with open_camera("auto") as camera:
        frame = camera.read()
    assert frame.shape == (960, width, 3)
    assert frame[0, 100].argmax() == 0 and frame[0, 100, 0] > 240


def test_it_fits_itself_to_the_first_coin_and_remembers(plug, open_camera, memory, taught):
    hardware = plug("imx708")
    hardware.scene, hardware.true_exposure, hardware.true_focus = dish_with(), 60_000, 10.5
    with open_camera() as camera:
        for _ in range(2 * pi.GLANCE_EVERY):
            camera.read()
        assert not memory.exists()
        hardware.scene = dish_with("tails")
        for _ in range(3 * pi.GLANCE_EVERY):
            frame = camera.read()
    fitted = hardware.applied
    assert fitted["LensPosition"] == pytest.approx(10.5, abs=0.8)
    assert fitted["ExposureTime"] * fitted["AnalogueGain"] == pytest.approx(80_000, rel=0.4)
    assert (fitted["AwbEnable"], fitted["AfMode"]) == (False, 0)
    assert [coin.face for coin in Photo(frame).coins(taught)] == ["tails"]

    hardware = plug("imx708")
    with open_camera():
        for control in ("LensPosition", "ExposureTime", "AnalogueGain", "ColourGains"):
            assert hardware.applied[control] == fitted[control]


def test_a_refit_follows_a_brighter_light(plug, open_camera, memory):
    hardware = plug("imx708")
    hardware.scene, hardware.true_exposure = dish_with("heads"), 2500
    memory.write_text('{"model": "imx708", "exposure": 20000, "gain": 2, "colour_gains": [2, 2]}')
    with open_camera() as camera:
        camera.refit()
    assert hardware.applied["ExposureTime"] == pytest.approx(3300, rel=0.4)
    assert "20000" not in memory.read_text()


@pytest.mark.parametrize("true_exposure", [900, 110_000])
def test_the_exposure_that_is_stored_is_right_though_settings_are_slow_to_show(
    plug, open_camera, memory, true_exposure
):
    """Past 20 ms only the gain changes, so the exposure time cannot show when a setting has arrived."""
    hardware = plug("imx219")
    hardware.scene, hardware.true_exposure = dish_with("heads"), true_exposure
    with open_camera() as camera:
        camera.refit()
        (coin,) = Photo(camera.read()).coins()
    assert memory.exists()
    assert np.quantile(coin.disc.shades, 0.95) == pytest.approx(fitting.BRIGHT, abs=22)


def test_the_focus_is_judged_once_the_lens_has_stopped(plug, open_camera, memory):
    """The arm's is at the far end of the sweep, so the lens has furthest to come back."""
    hardware = plug("imx708")
    hardware.scene, hardware.true_focus = dish_with("heads"), 3.75
    with open_camera() as camera:
        camera.refit()
    assert fitting.recall(memory, "imx708").dioptres == 3.75


def test_a_setting_that_the_sensor_cannot_reach_is_not_waited_for(plug, open_camera, memory, caplog):
    hardware = plug("imx219")
    memory.write_text('{"model": "imx219", "exposure": 20000, "gain": 16, "colour_gains": [2, 2]}')
    with open_camera():
        assert hardware.applied["AnalogueGain"] == pytest.approx(10.67, abs=0.01)
    assert "did not take" not in caplog.text


def test_a_lens_that_never_arrives_is_logged_and_the_camera_goes_on(plug, open_camera, monkeypatch, caplog):
    monkeypatch.setattr(plug("imx708"), "_travel", lambda target: 1.0)
    with open_camera() as camera:
        assert camera.read().size
    assert "did not take its new LensPosition" in caplog.text


@pytest.mark.parametrize(
    "stored", [b"", b"\xff{", b'{"model": "imx708", "exposure": 99, "gain": 1, "colour_gains": [2, 2]}']
)
def test_settings_that_are_damaged_or_another_cameras_are_not_used(plug, open_camera, memory, stored):
    hardware = plug("imx219")
    memory.write_bytes(stored)
    with open_camera():
        assert hardware.applied["ExposureTime"] == pytest.approx(10000, rel=0.15)


def test_a_loose_cable_is_named_and_the_camera_opens_again(plug, open_camera, monkeypatch):
    hardware = plug("imx708")
    with open_camera() as camera, monkeypatch.context() as patch:
        patch.setattr(pi, "TIMEOUT", 0.05)
        hardware.cable_ok = False
        with pytest.raises(VisionError, match="ribbon cable"):
            for _ in range(5):  # a few frames were already on their way
                camera.read()
    hardware.cable_ok = True
    with open_camera() as camera:
        assert camera.read().shape == (960, 1440, 3)


def test_a_busy_camera_is_named_and_trying_it_leaks_no_file(plug, open_camera):
    plug("imx708").busy = True
    before = len(list(Path("/proc/self/fd").iterdir()))
    for _ in range(10):
        with pytest.raises(VisionError, match="busy"):
            open_camera("auto")
    # Bookworm's picamera2 starts its one listener before it tries the camera.
    assert len(list(Path("/proc/self/fd").iterdir())) <= before + 1


@pytest.mark.parametrize("spec", ["pi", "auto"])
def test_no_camera_is_a_fault_and_never_the_virtual_dish(plug, open_camera, monkeypatch, tmp_path, spec):
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    plug(None)
    with pytest.raises(VisionError, match="camera was found"):
        open_camera(spec)


def test_a_missing_picamera2_is_named(open_camera, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(VisionError, match="python3-picamera2"):
        open_camera()
