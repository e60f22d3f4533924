"""The parts on the pins, as gpiozero devices."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import gpiozero
from gpiozero.tones import Tone

from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble

BUTTONS = ("shoot", "hunt", "recover", "heads", "tails", "next", "undo")
BOUNCE = 0.02  # lgpio reports a level only once it has stayed this long, so more would lose quick taps

Colour = tuple[float, float, float]


class Wiring:
    """The panel's devices, on the pins that the settings name."""

    def __init__(self, settings: Settings, factory: gpiozero.Factory) -> None:
        pins = {name: getattr(settings, f"{name}_pin") for name in BUTTONS}
        pins |= {f"archer {n}": pin for n, pin in enumerate(settings.archer_pins, 1)}
        with ExitStack() as opened:

            def device(kind: Any, pin: int | None, **options: object) -> Any:
                try:
                    return pin and opened.enter_context(kind(pin, pin_factory=factory, **options))
                except Exception as error:  # lgpio's errors have no useful base
                    raise Trouble(f"GPIO {pin} cannot be used: {error}.") from error

            self.buttons = {
                name: device(gpiozero.Button, pin, bounce_time=BOUNCE) for name, pin in pins.items() if pin
            }
            led = gpiozero.PWMLED
            self._leds = [
                device(led, pin) for pin in (settings.red_pin, settings.green_pin, settings.blue_pin)
            ]
            self._buzzer = device(gpiozero.TonalBuzzer, settings.buzzer_pin, mid_tone="A6", octaves=2)
            # Never dimmed: software PWM would put bands across the camera's picture.
            self.ring = device(gpiozero.LED, settings.ring_pin, initial_value=True)
            self._opened = opened.pop_all()

    def listen(self, edge: Callable[[str, bool], None]) -> None:
        """`edge` must only queue: under lgpio, one exception in a callback ends every button for good."""
        for name, button in self.buttons.items():
            button.when_pressed = partial(edge, name, True)
            button.when_released = partial(edge, name, False)

    def show(self, colour: Colour, hertz: int | None) -> None:
        for led, level in zip(self._leds, colour, strict=True):
            if led:
                led.value = level
        if self._buzzer:
            self._buzzer.play(hertz and Tone(frequency=hertz))

    def close(self) -> None:
        self._opened.close()
