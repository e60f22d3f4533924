"""Which GPIO library drives the pins."""

import os
from pathlib import Path
from time import sleep

import gpiozero

from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble

MODEL = Path("/proc/device-tree/model")
DEVICES = Path("/dev")


def on_a_pi() -> bool:
    return MODEL.exists() and b"Raspberry Pi" in MODEL.read_bytes()


def pin_factory(settings: Settings) -> gpiozero.Factory | None:
    """The pins, or None on a machine that has none.

    The library is named rather than searched for, because gpiozero's search hides why each one failed.
    """
    if settings.gpio == "off":
        return None
    try:
        if gpiozero.Device.pin_factory or os.environ.get("GPIOZERO_PIN_FACTORY"):
            gpiozero.Device.ensure_pin_factory()
            return gpiozero.Device.pin_factory
        if settings.gpio == "rpigpio":
            return _rpi_gpio()
        if settings.gpio == "lgpio" or on_a_pi():
            from gpiozero.pins.lgpio import LGPIOFactory

            return LGPIOFactory(chip=_header_chip() if settings.gpio_chip is None else settings.gpio_chip)
    except Exception as error:  # each library fails in its own way, and lgpio's errors have no useful base
        raise Trouble(f"The buttons cannot be used: {error}.") from error
    return None


def _header_chip() -> int:
    """By its label, as a Pi 5's has been number 4, 0 and 15 under different kernels."""
    import lgpio

    for device in sorted(DEVICES.glob("gpiochip*")):
        number = int(device.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:  # a chip that is not ours to open need not be the header's
            continue
        *_, label = lgpio.gpio_get_chip_info(handle)
        lgpio.gpiochip_close(handle)
        if label.startswith("pinctrl-"):
            return number
    raise LookupError("no gpiochip that this user may open is labelled pinctrl")


def _rpi_gpio() -> gpiozero.Factory:
    """With pins that are read once they have settled, as under lgpio.

    RPi.GPIO reports a bounce's first edge and ignores the rest, and gpiozero would read the pin in
    mid-bounce. So a press could be lost, or a release, which would turn a tap of UNDO into a shutdown.
    """
    from gpiozero.pins.rpigpio import RPiGPIOFactory, RPiGPIOPin

    class SettledPin(RPiGPIOPin):  # type: ignore[misc]
        def _call_when_changed(self, channel: int) -> None:
            sleep(self.bounce or 0)
            super()._call_when_changed(channel)

    factory = RPiGPIOFactory()
    factory.pin_class = SettledPin
    return factory
