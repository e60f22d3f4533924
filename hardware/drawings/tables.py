"""The tables of docs/wiring.md."""

import re
from collections.abc import Sequence

from coinbowl.storage.settings import Settings
from hardware import circuit


def filled(page: str, settings: Settings) -> str:
    """The page with each table that stands between `<!-- NAME -->` and `<!-- end -->` made afresh."""
    tables = {"buttons": _buttons(settings), "outputs": _outputs(settings), "parts": _parts()}
    return re.sub(
        r"<!-- (\w+) -->\n.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->\n{tables[found[1]]}\n<!-- end -->",
        page,
        flags=re.DOTALL,
    )


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [heads, ["---"] * len(heads), *rows])


def _setting(settings: Settings, name: str) -> str:
    return f"`{name}_pin = {getattr(settings, f'{name}_pin')}`"


def _buttons(settings: Settings) -> str:
    rows = [(b.name.upper(), b.pin, b.ground, _setting(settings, b.name)) for b in circuit.buttons(settings)]
    return _table(["button", "header pin", "ground pin", "setting (GPIO number)"], rows)


def _outputs(settings: Settings) -> str:
    rows = [
        (feed.name, feed.pin, feed.hole, _setting(settings, feed.name)) for feed in circuit.feeds(settings)
    ]
    rows += [
        ("ground", circuit.RAIL_GROUND, circuit.RAIL, ""),
        ("5 V", circuit.FIVE_VOLTS, "the ring’s + wire", ""),
    ]
    return _table(["wire", "header pin", "goes to", "setting (GPIO number)"], rows)


def _parts() -> str:
    notes = {"mosfet": " (gate, drain, source)", "resistor": " resistor", "link": ""}
    rows = [(part.name + notes[part.kind], ", ".join(part.legs)) for part in circuit.PARTS]
    return _table(["part", "holes"], [*rows, *circuit.LEADS.items()])
