"""A picture of a sample card, from Chromium."""

import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from coinbowl.card import Code, card
from coinbowl.storage.settings import Settings

PAGE, KEY = "http://coinbowl.local:8080/", "example"


def render(target: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 740, "height": 400})
        page.set_content(card([Code("Scan to play", f"{PAGE}?key={KEY}", [PAGE, f"key: {KEY}"])], Settings()))
        page.screenshot(path=target, full_page=True)
    with Image.open(target) as picture:
        picture.quantize(64).save(target, optimize=True)
