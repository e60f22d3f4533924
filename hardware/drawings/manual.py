"""Which file of the manual each drawing goes in."""

from pathlib import Path

from coinbowl.storage.settings import Settings
from hardware.drawings import breadboard, header, tables

DOCS = Path(__file__).parents[2] / "docs"


def wiring_files(settings: Settings) -> dict[Path, str]:
    page = DOCS / "wiring.md"
    return {
        DOCS / "pictures/header.svg": header.draw(settings),
        DOCS / "pictures/breadboard.svg": breadboard.draw(settings),
        page: tables.filled(page.read_text(encoding="utf-8"), settings),
    }
