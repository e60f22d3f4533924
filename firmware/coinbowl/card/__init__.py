"""The card that lies by the dish: how to reach the page, and what each button and light means."""

from collections.abc import Sequence
from importlib import resources
from typing import NamedTuple

import jinja2
import segno
from segno.helpers import make_wifi_data

from coinbowl.panel.gestures import SHUTDOWN_HOLD
from coinbowl.panel.signals import MOODS, SIGNALS
from coinbowl.panel.wiring import BUTTONS
from coinbowl.settings import Settings

PRESSES = {  # a press, and a hold
    "shoot": ("Shoot, then flip a coin", "That shot is a critical hit"),
    "hunt": ("Hunt, or go on with a stalk", "Start or abandon a stalk"),
    "recover": ("End the combat and search", "Leave the field: kept coins are lost"),
    "heads": ("Heads, or yes", "After tails: that was the lucky coin"),
    "tails": ("Tails, or no", "After tails: minimum damage"),
    "next": ("The next archer", ""),
    "undo": ("Take back the last step", f"For {SHUTDOWN_HOLD:g} seconds: shut down"),
}


class Code(NamedTuple):
    """A QR code, with words for whoever cannot scan it."""

    title: str
    content: str
    words: Sequence[str]


def wifi_code(network: str, password: str) -> Code:
    content = make_wifi_data(network, password, "WPA")
    return Code("Away from home, join", content, [f"Wi-Fi: {network}", f"password: {password}"])


def card(codes: Sequence[Code], settings: Settings) -> str:
    """One page of HTML that needs no other file."""
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["qr"] = lambda content: segno.make_qr(content, error="m").png_data_uri(scale=10)
    template = resources.files(__name__).joinpath("card.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        codes=codes,
        buttons={name: PRESSES[name] for name in BUTTONS if getattr(settings, f"{name}_pin")},
        signals=SIGNALS.values(),
        moods=MOODS.values(),
    )
