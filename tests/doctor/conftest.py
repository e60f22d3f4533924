import socket
import threading
from contextlib import ExitStack, closing

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from coinbowl.cli.wired import WiredService
from coinbowl.doctor.remote import RemoteBench
from coinbowl.rules.actions import AddCharacter
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.settings import Settings
from coinbowl.views.tally import tally
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene
from coinbowl_web.server import Server


class Still:
    """A camera under one coin. Its frames come when the test's clock moves."""

    live = False

    def __init__(self):
        scene = Scene(seed=2, side=960)
        scene.lay(demo_coin()["heads"])
        self.frame = scene.draw(0)
        self.due, self.done = threading.Semaphore(0), threading.Semaphore(0)

    def read(self):
        self.done.release()
        self.due.acquire()
        return self.frame

    def close(self):
        pass


class Running:
    """A whole table on mock pins, served on a loopback port, with one archer."""

    def __init__(self, data, opened):
        self.now, self.data, self.camera = 0.0, data, Still()
        self.pins = opened.enter_context(closing(MockFactory(pin_class=MockPWMPin)))
        self.service = opened.enter_context(
            WiredService(data, Settings(mount="below"), clock=lambda: self.now)
        )
        self.service.attach_camera(lambda: self.camera)
        self.service.attach_panel(self.pins, power_off=lambda: pytest.fail("It shut down."))
        self.service.start()
        opened.callback(self.camera.due.release, 1_000_000)
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        opened.enter_context(closing(Server(self.service, listener))).start()
        data.settings.write_text(f"host = 127.0.0.1\nport = {self.port}\n")
        self.bench = RemoteBench("127.0.0.1", self.port, self.service.keys["gm"])
        self.service.send(AddCharacter("Wren", 12))
        assert self.camera.done.acquire(timeout=30)

    def sleep(self, seconds):
        self.now += seconds
        self.service.writer.ask(lambda: None).result()

    def film(self, frames):
        for _ in range(frames):
            self.sleep(0.1)
            self.camera.due.release()
            assert self.camera.done.acquire(timeout=30)

    def pin(self, name):
        return self.pins.pin(getattr(Settings(), f"{name}_pin"))

    def tap(self, button):
        self.pin(button).drive_low()
        self.sleep(0.05)
        self.pin(button).drive_high()
        self.sleep(0.05)

    @property
    def arrows(self):
        return tally(self.service.snapshot).characters[0].bowl


@pytest.fixture
def data(tmp_path, monkeypatch):
    for variable in ("COINBOWL_KEY", "COINBOWL_GM_KEY", "GPIOZERO_PIN_FACTORY"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    folder = DataFolder(tmp_path / "data")
    folder.path.mkdir()
    return folder


@pytest.fixture
def running(data):
    with ExitStack() as opened:
        yield Running(data, opened)
