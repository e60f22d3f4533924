"""The card that lies by the dish: how to reach the page, and what each button and light means."""

from collections.abc import Sequence
from importlib import resources
from typing import NamedTuple

import jinja2
import segno
from segno.helpers import make_wifi_data

from coinbowl.panel.presses import MEANINGS
from coinbowl.panel.signals import MOODS, SIGNALS
from coinbowl.panel.wiring import BUTTONS
from coinbowl.storage.settings import Settings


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
        buttons={name: MEANINGS[name] for name in BUTTONS if getattr(settings, f"{name}_pin")},
        signals=SIGNALS.values(),
        moods=MOODS.values(),
    )
