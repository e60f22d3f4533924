"""Webcams on Windows and on a Mac, over stand-ins for what OpenCV and the lister do there."""

import sys
from types import SimpleNamespace

import cv2
import pytest

from coinbowl_vision import VisionError
from coinbowl_vision.cameras import usb

MJPG, YUY2 = (int.from_bytes(code, "little") for code in (b"MJPG", b"YUY2"))
# Media Foundation leaves out a virtual camera, and so gives the others other numbers.
LISTED = {
    cv2.CAP_DSHOW: ["OBS Virtual Camera", "C270"],
    cv2.CAP_MSMF: ["C270"],
    cv2.CAP_AVFOUNDATION: ["C270"],
}


class DirectShow:
    """All that OpenCV's headless wheel has on Windows. A new size starts the camera in its usual format."""

    def __init__(self, number, backend=cv2.CAP_ANY):
        self.name, self.format = LISTED[cv2.CAP_DSHOW][number], YUY2

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_FOURCC:
            self.format = value
        elif setting == cv2.CAP_PROP_FRAME_HEIGHT:
            self.format = YUY2

    def grab(self):
        return True

    def read(self):
        return True, (self.name, self.format)


@pytest.fixture
def run_on(monkeypatch):
    def enumerate_cameras(backend):
        return [SimpleNamespace(index=index, name=name) for index, name in enumerate(LISTED[backend])]

    monkeypatch.setitem(
        sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=enumerate_cameras)
    )
    return lambda platform: monkeypatch.setattr(usb, "sys", SimpleNamespace(platform=platform))


def test_on_windows_the_webcam_that_was_chosen_is_opened_and_sends_jpegs(run_on, monkeypatch):
    run_on("win32")
    monkeypatch.setattr(cv2, "VideoCapture", DirectShow)
    [chosen] = [webcam for webcam in usb.webcams() if webcam.name == "C270"]
    assert usb.UsbCamera(chosen.number).read() == ("C270", MJPG)


def test_on_windows_for_arm_the_lister_cannot_be_imported_and_none_is_listed(run_on, monkeypatch):
    run_on("win32")
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    assert usb.webcams() == []


@pytest.mark.parametrize(("number", "words"), [(0, "Privacy & Security"), (1, "not plugged in")])
def test_a_mac_that_withholds_its_camera_is_not_called_busy(run_on, monkeypatch, number, words):
    run_on("darwin")
    unopened = cv2.VideoCapture()  # all that OpenCV gives without the permission
    monkeypatch.setattr(cv2, "VideoCapture", lambda *which: unopened)
    with pytest.raises(VisionError, match=words):
        usb.UsbCamera(number)
