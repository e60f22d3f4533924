"""What is joined to what. The pins come from the settings, so the drawings cannot drift from the code."""

from typing import Literal, NamedTuple

from gpiozero.pins.pi import PiBoardInfo

from coinbowl.panel.wiring import BUTTONS
from coinbowl.storage.settings import Settings

PI_4 = 0xC03114  # every supported Pi has this header
HEADER: dict[int, str] = {
    number: pin.name for number, pin in PiBoardInfo.from_revision(PI_4).headers["J8"].pins.items()
}
FIRST_BUTTONS = ("shoot", "heads", "tails")  # enough to play with
FIVE_VOLTS, RAIL_GROUND = 4, 6  # header pins
RAIL = "− rail"


class Button(NamedTuple):
    name: str
    pin: int
    ground: int


class Part(NamedTuple):
    """Something on the breadboard. Its legs are in holes, such as `e2`, or in the rail."""

    kind: Literal["resistor", "mosfet", "link"]
    legs: tuple[str, ...]
    ohms: int = 0

    @property
    def name(self) -> str:
        if self.kind == "resistor":
            return f"{self.ohms // 1000} kΩ" if self.ohms >= 1000 else f"{self.ohms} Ω"
        return "MOSFET" if self.kind == "mosfet" else "wire"


class Feed(NamedTuple):
    """A wire from an output of the header to the breadboard."""

    name: str
    pin: int
    hole: str


PARTS = (
    Part("resistor", ("e2", "f2"), 330),
    Part("resistor", ("e5", "f5"), 330),
    Part("resistor", ("e8", "f8"), 330),
    Part("resistor", ("e14", "f14"), 1000),
    Part("resistor", ("e23", "f23"), 1000),
    Part("mosfet", ("h23", "h24", "h25")),  # gate, drain, source
    Part("resistor", ("j23", RAIL), 100_000),  # keeps the ring off when its wire falls out
    Part("link", ("j25", RAIL)),
)
# The light, the buzzer and the ring reach the breadboard on jumper wires.
LEADS = {
    "light red": "j2",
    "light green": "j5",
    "light blue": "j8",
    "light −": RAIL,
    "buzzer +": "j14",
    "buzzer −": RAIL,
    "ring −": "j24",
}
_HOLES = {"red": "a2", "green": "a5", "blue": "a8", "buzzer": "a14", "ring": "a23"}


def _header_pin(settings: Settings, name: str) -> int:
    gpio = getattr(settings, f"{name}_pin")
    return next(number for number, label in HEADER.items() if label == f"GPIO{gpio}")


def feeds(settings: Settings) -> list[Feed]:
    return [Feed(name, _header_pin(settings, name), hole) for name, hole in _HOLES.items()]


def buttons(settings: Settings) -> list[Button]:
    """Each has a ground pin of its own, the nearest that is free, so that no wire needs splicing."""
    free = {number for number, label in HEADER.items() if label == "GND"} - {RAIL_GROUND}
    wired = []
    for name in dict.fromkeys([*FIRST_BUTTONS, *BUTTONS]):
        pin = _header_pin(settings, name)
        _, ground = min((abs(number - pin), number) for number in free)
        free.remove(ground)
        wired.append(Button(name, pin, ground))
    return wired
