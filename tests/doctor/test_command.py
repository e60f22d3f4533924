"""`coinbowl doctor`, with the table stopped and running."""

import errno
import importlib.util
import subprocess
import sys
from contextlib import closing

import gpiozero
import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory, MockPWMPin

from coinbowl.cli import doctor, main
from coinbowl.doctor import status, walk
from coinbowl.doctor.cures import cure_for
from coinbowl.doctor.machine import Machine
from coinbowl.storage.remembered import Remembered
from coinbowl_vision.cameras import pi


@pytest.fixture
def examine(data, monkeypatch, tmp_path):
    answers = {}
    monkeypatch.setattr(
        doctor, "Machine", lambda: Machine(tmp_path, lambda *command: answers.get(command[1]))
    )
    monkeypatch.setattr(doctor, "SETTLING", 0)

    def examine(*arguments, settings=None, service=None, typed=None):
        if settings:
            data.settings.write_text(settings)
        answers["is-enabled"] = service
        arguments = ["doctor", "--data", data.path, *arguments]
        return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)

    return examine


@pytest.fixture
def module():
    """A Camera Module 3, under the real picamera2."""
    if not importlib.util.find_spec("picamera2"):
        pytest.skip("picamera2 is not installed.")
    from tests.vision import fake_libcamera

    fake_libcamera.install()
    yield fake_libcamera.plug("imx708")
    fake_libcamera.plug(None)


def test_a_table_with_no_hardware_is_sound_and_is_left_as_it_was(examine, data):
    result = examine(settings="camera = none")
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "No fault found.")
    assert [path.name for path in data.path.iterdir()] == ["settings.txt"]


@pytest.mark.parametrize(
    ("score", "ending"), [("19 read, 1 asked.", "No fault found."), ("18 read, 2 missed.", "1 to mend.")]
)
def test_the_last_check_up_is_quoted_and_its_mistakes_are_a_fault(examine, data, score, ending):
    Remembered(data.remembered).note(check_up=score)
    lines = examine(settings="camera = none").output.splitlines()
    assert (any(score in line for line in lines), lines[-1]) == (True, ending)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:picamera2")
@pytest.mark.parametrize(
    ("failure", "cure"),
    [("none", "camera_auto_detect"), ("busy", "fuser"), ("cable", "another ribbon"), ("memory", "cma-256")],
)
def test_each_failure_of_a_pi_camera_gets_its_cure(examine, module, monkeypatch, failure, cure):
    from tests.vision import fake_libcamera

    def no_memory(*arguments):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    module.busy, module.cable_ok = failure == "busy", failure != "cable"
    if failure == "none":
        fake_libcamera.plug(None)
    elif failure == "cable":
        monkeypatch.setattr(pi, "TIMEOUT", 0.05)
    elif failure == "memory":
        monkeypatch.setattr(fake_libcamera._Allocator, "allocate", no_memory)
    result = examine(settings="camera = pi")
    assert result.exit_code == 1
    assert cure in result.output


def test_lgpio_in_a_folder_where_it_cannot_write_gets_its_cure():
    if not importlib.util.find_spec("lgpio"):
        pytest.skip("lgpio is not installed: it needs Linux, and Python 3.12 or older.")
    code = "from coinbowl.panel.pins import *; pin_factory(Settings(gpio='lgpio'))"
    done = subprocess.run([sys.executable, "-c", code], cwd="/proc", env={}, capture_output=True, text=True)
    assert "WorkingDirectory=" in cure_for(done.stderr.splitlines()[-1])


def test_a_missing_gpio_library_is_a_fault_of_the_pins(examine, monkeypatch):
    monkeypatch.delitem(sys.modules, "gpiozero.pins.rpigpio", raising=False)
    assert "gpio = lgpio" in examine(settings="camera = none\ngpio = rpigpio").output


def test_bad_settings_are_named_and_the_rest_is_still_checked(examine, monkeypatch):
    monkeypatch.setattr(doctor, "camera_opener", lambda spec, memory: None)
    result = examine(settings="camera = none\nprot = 80")
    assert result.exit_code == 1
    assert "line 2" in result.output
    assert "libraries" in result.output


def test_a_camera_setting_that_stops_the_table_is_named(examine):
    assert "It cannot start. “webcam” is not a camera" in examine(settings="camera = webcam").output


def test_an_installed_service_that_has_stopped_is_a_fault(examine):
    result = examine(settings="camera = none", service="enabled")
    assert result.exit_code == 1
    assert "systemctl restart coinbowl" in result.output


def test_a_stopped_tables_panel_is_walked_with_typed_answers(examine, monkeypatch):
    monkeypatch.setattr(walk, "HANDS_OFF", 0)
    monkeypatch.setattr(walk, "PATIENCE", 0)
    with closing(MockFactory(pin_class=MockPWMPin)) as pins:
        monkeypatch.setattr(gpiozero.Device, "pin_factory", pins)
        result = examine("--walk", settings="camera = none", typed="a\nY\nmaybe\ny\nn\ny\n")
    assert result.output.count("turn red?") == 2
    faults = [line.split()[1] for line in result.output.splitlines() if line.startswith("fault")]
    assert faults == ["SHOOT", "blue"]


def test_it_examines_a_running_table_and_prints_no_key(examine, running):
    running.film(30)
    result = examine()
    assert result.exit_code == 0, result.output
    for words in ["It is running", "960 × 960", "pixels across, lit and in focus", "every button is up"]:
        assert words in result.output
    assert not any(running.service.keys[which] in result.output for which in ("table", "gm"))


def test_a_running_tables_dark_picture_and_stuck_button_are_faults(examine, running):
    running.camera.frame = running.camera.frame // 8
    running.pin("heads").drive_low()
    running.film(60)
    running.sleep(20)
    result = examine()
    assert "too dark" in result.output
    assert "HEADS is stuck" in result.output
    assert "normally open" in result.output
    assert result.output.endswith("2 to mend.\n")


def test_a_table_on_another_port_is_found_with_the_option(examine, running):
    running.film(1)
    assert "It is running" in examine("--port", running.port, settings="host = 127.0.0.1\nport = 0").output
    assert "No table answers on port 0" in examine().output


def test_a_coin_that_is_too_small_is_a_fault():
    seen = status.Status(has_camera=True, frame=(640, 480), coins=(80, 82))
    _, mount, picture = status.camera(seen, "below")
    assert (picture.verdict, picture.text) == ("fault", "A coin is only 81 pixels across.")
    assert "`mount = above`" in mount.text


def test_the_arm_is_allowed_smaller_coins_than_the_stand():
    for width, verdict in [(81, "good"), (60, "fault")]:
        _, mount, picture = status.camera(status.Status(True, frame=(1440, 960), coins=(width,)), "above")
        assert (picture.verdict, "`mount = below`" in mount.text) == (verdict, True)


def test_a_clip_is_recorded_through_the_running_table_and_replaces_nothing(examine, running, tmp_path):
    running.film(1)
    clip = tmp_path / "clip.mp4"
    assert "may show faces" in examine("--clip", clip, "--seconds", 1).output
    recorded = clip.read_bytes()
    assert b"ftyp" in recorded[:12]
    assert "already exists" in examine("--clip", clip).output
    assert clip.read_bytes() == recorded


def test_a_report_is_saved_through_the_running_table_and_replays(examine, running, tmp_path):
    running.film(3)
    report = tmp_path / "report.zip"
    assert "may show faces" in examine("--report", report).output
    assert "already exists" in examine("--report", report).output
    assert "Clips: 1. Differences: 0." in CliRunner().invoke(main, ["replay", str(report)]).stderr


def test_no_clip_is_made_with_no_camera_or_folder(examine, tmp_path):
    assert "nothing to record" in examine("--clip", tmp_path / "a.mp4", settings="camera = none").output
    assert "There is no folder" in examine("--clip", tmp_path / "absent/a.mp4").output
    assert list(tmp_path.glob("*.mp4")) == []


@pytest.mark.parametrize("name", ["chat =", "caht =", "chat:", ""])
def test_the_chats_address_is_never_printed(examine, name):
    result = examine(settings=f"camera = none\n{name} http://127.0.0.1:9/api/webhooks/1/s3cr3t")
    assert (result.exit_code == 0) == (name == "chat =")
    assert "s3cr3t" not in result.output
