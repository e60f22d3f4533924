"""The table's buttons through gpiozero's real back ends for lgpio and RPi.GPIO."""

import sys
from contextlib import ExitStack, chdir, closing
from types import SimpleNamespace

import gpiozero
import gpiozero.pins.local
import pytest

from coinbowl.cli.wired import WiredService
from coinbowl.dish.presses import Presses
from coinbowl.doctor.cures import cure_for
from coinbowl.panel import pins
from coinbowl.rules.actions import AddCharacter
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble
from coinbowl.views.tally import tally
from tests.hardware.stand_ins import LgpioC, RpiGpio

PI_4, PI_5 = 0xC03114, 0xD04170
SOC = "gpio-brcmstb@107d508500"  # one of a Pi 5's other chips
DOWN, UP = 0, 1
TAP = [(DOWN, 0.08), (UP, 0.3)]


@pytest.fixture(scope="session")
def lgpio_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lgpio")
    with chdir(folder):
        pytest.importorskip(
            "lgpio", reason="lgpio is not installed: it needs Linux, and Python 3.12 or older."
        )
    return folder


class Rig:
    """A Pi with an archer at its table. The test is the writer's thread, and keeps the clock."""

    def __init__(self, folder, opened):
        self.now, self.shutdowns = 0.0, []
        self._folder, self._opened = folder, opened

    def start(self, settings):
        self.service = self._opened.enter_context(
            WiredService(self._folder, settings, clock=lambda: self.now)
        )
        self.factory = pins.pin_factory(settings)
        self._opened.enter_context(closing(self.factory))
        self._opened.callback(self.service.close)  # its pins close before their factory
        self.service.attach_panel(self.factory, lambda: self.shutdowns.append(self.now))
        self.service.device.do(AddCharacter("Wren", 12))
        self.step(1)

    def step(self, seconds):
        for passed in (0, seconds):
            self.now += passed
            while self.service.writer.turn():
                pass

    def drive(self, button, spells):
        self.chip.drive(getattr(Settings(), f"{button}_pin"), spells)

    @property
    def arrows(self):
        (wren,) = tally(self.service.snapshot).characters
        return wren.bowl, wren.in_flight, wren.kept


@pytest.fixture
def rig(tmp_path, monkeypatch):
    (tmp_path / "model").write_bytes(b"Raspberry Pi 4 Model B Rev 1.4\0")
    monkeypatch.setattr(pins, "MODEL", tmp_path / "model")
    monkeypatch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: PI_4)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with ExitStack() as opened:
        yield Rig(DataFolder(tmp_path / "data"), opened)


@pytest.fixture
def chips(rig, monkeypatch, tmp_path_factory):
    def chips(labels):
        rig.chip.labels = labels
        monkeypatch.setattr(pins, "DEVICES", tmp_path_factory.mktemp("dev"))
        for number in labels:
            (pins.DEVICES / f"gpiochip{number}").touch()

    return chips


@pytest.fixture
def lgpio(lgpio_home, monkeypatch, rig, chips):
    module = sys.modules["lgpio"]
    rig.chip = LgpioC(rig.step, module, lgpio_home)
    rig.chip._error_text = module._lgpio._error_text
    monkeypatch.setattr(module, "_lgpio", rig.chip)
    monkeypatch.setattr(module._notify_thread, "callbacks", [])  # gpiozero leaves those of closed pins
    chips({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"})
    return rig


@pytest.fixture
def rpigpio(monkeypatch, rig):
    rig.chip = RpiGpio(rig.step)
    monkeypatch.setattr(pins, "sleep", rig.chip.sleep)
    monkeypatch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=rig.chip))
    monkeypatch.delitem(sys.modules, "gpiozero.pins.rpigpio", raising=False)
    return rig


@pytest.fixture(params=["lgpio", "rpigpio"])
def pi(request):
    rig = request.getfixturevalue(request.param)
    rig.start(Settings(gpio=request.param))
    assert type(rig.factory).__module__ == f"gpiozero.pins.{request.param}"
    return rig


def bouncing(level, spell):
    return [(level, spell), (1 - level, spell)] * 4


def test_a_shot_and_its_face_reach_the_game_and_the_light(pi):
    pi.drive("shoot", TAP)
    assert pi.arrows == (11, 1, 0)
    pi.drive("heads", TAP)
    assert pi.arrows == (11, 0, 1)
    pi.service.panel.lights.next_beat()
    chosen = Settings()
    assert [pi.chip.duties[pin] for pin in (chosen.red_pin, chosen.green_pin, chosen.buzzer_pin)] == [
        0,
        100,
        50,
    ]
    assert pi.chip.levels[chosen.ring_pin] == 1


@pytest.mark.parametrize("spell", [0.0001, 0.0003, 0.001, 0.004])
def test_a_bouncing_contact_gives_one_press(pi, spell):
    tap = [*bouncing(DOWN, spell), (DOWN, 0.08), *bouncing(UP, spell), (UP, 0.15)]
    for _ in range(5):
        pi.drive("shoot", tap)
    assert pi.arrows == (7, 5, 0)
    pi.drive("heads", tap)
    assert pi.arrows == (7, 4, 1)


def test_a_bouncing_release_is_not_taken_for_a_hold(pi):
    pi.drive("shoot", TAP)
    pi.drive("undo", [(DOWN, 0.08), (UP, 0.0003), (DOWN, 0.0003), (UP, 6)])
    assert (pi.arrows, pi.shutdowns) == ((12, 0, 0), [])


def test_a_long_hold_of_undo_shuts_down(pi):
    pi.drive("undo", [(DOWN, 6), (UP, 0.3)])
    assert len(pi.shutdowns) == 1


def test_an_error_in_one_press_leaves_every_button_alive(pi, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Presses, "command_for", lambda *press, **how: 1 / 0)
        pi.drive("shoot", TAP)
    assert pi.arrows == (12, 0, 0)
    assert "Something went wrong" in pi.service.snapshot.notice.text
    pi.drive("shoot", TAP)
    pi.drive("heads", TAP)
    assert pi.arrows == (11, 0, 1)


@pytest.mark.parametrize(
    ("revision", "labels", "header"),
    [
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: SOC, 1: SOC, 2: SOC, 3: SOC, 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 10: SOC, 11: SOC}, 0),
        (PI_5, {11: SOC, 12: None, 13: SOC, 14: SOC, 15: "pinctrl-rp1"}, 15),
    ],
)
def test_a_pi_gets_lgpio_on_the_headers_chip_whatever_its_number(
    lgpio, chips, monkeypatch, revision, labels, header
):
    monkeypatch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: revision)
    chips(labels)
    lgpio.start(Settings())
    lgpio.drive("shoot", TAP)
    assert (lgpio.chip.open, lgpio.arrows) == ([header], (11, 1, 0))


def test_another_machine_gets_no_pins_by_default(rig, monkeypatch, tmp_path):
    monkeypatch.setattr(pins, "MODEL", tmp_path / "absent")
    assert pins.pin_factory(Settings()) is None


def test_a_chip_with_another_label_is_named_and_the_setting_mends_it(lgpio, chips):
    chips({0: SOC, 7: "rp1-gpio"})
    with pytest.raises(Trouble, match="labelled pinctrl") as raised:
        pins.pin_factory(Settings())
    assert "gpio_chip" in cure_for(str(raised.value))
    lgpio.start(Settings(gpio_chip=7))
    assert lgpio.chip.open == [7]


def test_an_rpi_gpio_that_the_kernel_has_outgrown_is_named(rpigpio):
    rpigpio.chip.finds_edges = False
    with pytest.raises(Trouble, match="edge detection") as raised:
        rpigpio.start(Settings(gpio="rpigpio"))
    assert "gpio = lgpio" in cure_for(str(raised.value))
