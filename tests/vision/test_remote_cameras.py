"""Cameras that are somewhere else: frames that are posted."""

import numpy as np
import pytest

from coinbowl_vision import VisionError, camera_opener
from coinbowl_vision.cameras import posted, usb
from coinbowl_vision.cameras.pi import NoPiCamera
from coinbowl_vision.cameras.posted import NotAFrame, OtherSender, PostedCamera
from coinbowl_vision.pictures import jpeg


def picture(width=320, height=240):
    return jpeg(np.random.default_rng(1).integers(0, 255, (height, width, 3), np.uint8))


@pytest.fixture
def camera(monkeypatch):
    monkeypatch.setattr(posted, "PATIENCE", 0)
    camera = PostedCamera(lambda: camera.now)
    camera.now = 100.0
    return camera


def drained(camera):
    """Each queued frame's time, and whether it followed on."""
    camera.now, frames = camera.now + 5, []
    with pytest.raises(VisionError, match="gone quiet"):
        while camera.read() is not None:
            frames.append((camera.taken, camera.unbroken))
    return frames


def test_frames_out_of_order_are_dropped(camera):
    for time in (1, 1.2, 1.1, 1.2, 1.3):
        camera.offer(picture(), time, "phone")
    assert drained(camera) == [(1, False), (1.2, True), (1.3, True)]


def test_the_queue_is_bounded_and_keeps_the_newest(camera):
    for number in range(50):
        camera.offer(picture(), number / 10, "phone")
    assert [time for time, _ in drained(camera)] == [n / 10 for n in range(50 - posted.QUEUED, 50)]


def test_a_late_frame_is_dropped_and_nothing_follows_on_across_a_silence_or_a_restart(camera):
    camera.offer(picture(), 50, "phone")
    camera.now += 9
    camera.offer(picture(), 50.1, "phone")
    camera.offer(picture(), 59, "phone")
    assert camera.read() is not None
    assert (camera.taken, camera.unbroken) == (59, False)
    camera.offer(picture(), 0, "phone")
    assert drained(camera) == [(0, False)]


def test_of_all_that_was_held_through_a_long_pause_only_the_last_seconds_are_watched(camera):
    camera.offer(picture(), 50, "phone")
    camera.now += 12
    for second in range(51, 61):
        camera.now += 0.05
        camera.offer(picture(), second, "phone")
    assert drained(camera) == [(59, False), (60, True)]


def test_a_sender_whose_clock_stood_still_is_soon_watched_again(camera):
    camera.offer(picture(), 50, "phone")
    camera.now += 12
    for time in 50.75, 51.5, 52.25, 53, 53.75:
        camera.now += 0.75
        camera.offer(picture(), time, "phone")
    assert drained(camera) == [(53, False), (53.75, True)]


@pytest.mark.parametrize("waits", [[0.4] * 14, [0.05] * 3 + [3] + [0.05] * 10], ids=["slow", "stumbling"])
def test_held_frames_are_late_however_they_come(camera, waits):
    camera.offer(picture(), 50, "phone")
    camera.now += 12
    for number, wait in enumerate(waits, 1):
        camera.now += wait
        camera.offer(picture(), 50 + number / 2, "phone")
    assert drained(camera) == []


def test_a_second_sender_is_refused_until_it_takes_over_or_the_first_goes_quiet(camera):
    camera.offer(picture(), 1, "phone")
    with pytest.raises(OtherSender):
        camera.offer(picture(), 2, "tablet")
    assert camera.offer(picture(), 2, "tablet", take_over=True)
    camera.now += 5
    assert not camera.offer(picture(), 3, "phone")


@pytest.mark.parametrize(
    "bad", [b"", b"hello", picture()[:-900], picture(60, 40), picture(5000, 2000)], ids=len
)
def test_what_is_no_frame_is_refused(camera, bad):
    with pytest.raises(NotAFrame):
        camera.offer(bad, 1, "phone")


def test_a_large_frame_is_shrunk(camera):
    camera.offer(picture(2560, 1440), 1, "phone")
    assert camera.read().shape == (720, 1280, 3)


def test_webcams_are_listed_by_name_once_each_and_auto_passes_over_a_face_camera(tmp_path, monkeypatch):
    plugged = [("Chicony HD", "fixed"), ("Integrated Camera: Integrated C", "unknown"), ("C270", "removable")]
    for number in range(6):
        (name, removable), port = plugged[number // 2], tmp_path / f"usb1/1-{number // 2}"
        (node := port / f"1.0/video4linux/video{number}").mkdir(parents=True)
        for file, said in [
            (node / "name", name),
            (node / "index", number % 2),
            (port / "removable", removable),
        ]:
            file.write_text(f"{said}\n")
        (node / "device").symlink_to(port / "1.0")
        (tmp_path / node.name).symlink_to(node)
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    monkeypatch.setattr(usb.sys, "platform", "linux")
    assert usb.webcams() == [(0, "Chicony HD", True), (2, "Integrated Camera", True), (4, "C270", False)]
    monkeypatch.setattr(
        "coinbowl_vision.cameras.PiCamera", lambda memory: (_ for _ in ()).throw(NoPiCamera())
    )
    monkeypatch.setattr("coinbowl_vision.cameras.UsbCamera", lambda number: number)
    assert camera_opener("auto", memory=tmp_path)() == 4


def test_a_sender_of_bad_pictures_is_not_said_to_have_gone_quiet(camera):
    with pytest.raises(NotAFrame) as refusal:
        camera.offer(b"no picture", 1, "phone")
    with pytest.raises(VisionError) as fault:
        camera.read()
    assert str(fault.value) == str(refusal.value)
    camera.offer(picture(), 2, "phone")
    assert drained(camera) == [(2, False)]
