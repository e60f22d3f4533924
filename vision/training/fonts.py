"""Typefaces for numerals and lettering: those in a folder of font files, and an engraver's strokes."""

import re
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from coinbowl_vision.pictures import Picture
from coinbowl_vision.virtual.numerals import DIGITS, LINE, Font, stroked

UNLIKE_DICE = re.compile(
    r"(?i)thin|light|hair|ital|obli|It\.|symbol|D05|initial|math|_K|_R.?I|_I|heavy|black"
)
EMBLEMS = "☠★☆♠♣♥♦⚔⚓⚡☀☘☢☣☯♛♞♜⚜❀❄✪✠✦❖☾♆⚙✿❦☺✚✖&?!"
EMBLEM_FONT = "DejaVuSans.ttf"


class Fonts:
    def __init__(self, folder: Path) -> None:
        files = [file for file in folder.rglob("*.[ot]tf") if not file.is_symlink()]
        self._files = sorted(
            (file for file in files if not UNLIKE_DICE.search(file.name)), key=lambda f: f.name
        )
        emblems = [file for file in files if file.name == EMBLEM_FONT]
        if not emblems:
            raise SystemExit(f"{folder} lacks {EMBLEM_FONT}: `make networks` fetches the fonts.")
        self._emblems = emblems[0]

    def for_numerals(self, luck: Random) -> Font:
        return _engraved(luck) if luck.random() < 0.4 else self.typeface(luck)

    def typeface(self, luck: Random) -> Font:
        file, bolder = luck.choice(self._files), luck.choice([0, 0, 1, 2])
        # A die's strokes are never hairlines, as they must hold paint.
        bolder += int(np.median((_sign(file, "0", 0) > 127).sum(axis=1)) < 16)
        return lambda sign: _sign(file, sign, bolder)

    def emblem(self, luck: Random) -> Picture:
        """What a maker puts in place of the highest number or the lowest."""
        return _sign(self._emblems, luck.choice(EMBLEMS), luck.choice([0, 1]))


@cache
def _sign(file: Path, sign: str, bolder: int) -> Picture:
    page = Image.new("L", (3 * LINE, 3 * LINE))
    font = ImageFont.truetype(str(file), round(1.5 * LINE))
    ImageDraw.Draw(page).text((1.5 * LINE, 1.5 * LINE), sign, 255, font, "mm", stroke_width=bolder)
    ink = np.asarray(page.crop(page.getbbox()))
    width = min(2 * LINE, max(1, round(ink.shape[1] * LINE / len(ink))))
    return cv2.resize(ink, (width, LINE), interpolation=cv2.INTER_AREA)


def _engraved(luck: Random) -> Font:
    weight, wide = luck.uniform(1.05, 2.1), luck.uniform(0.8, 1.15)
    signs = {}
    for digit, ways in DIGITS.items():
        strokes = [np.array(stroke, complex) for stroke in luck.choice([ways[0], *ways])]
        waist = luck.gauss(0, 0.3)  # by which the middle is lower
        strokes = [wide * s.real + 1j * (s.imag + waist * np.sin(s.imag * np.pi / 10)) for s in strokes]
        signs[digit] = stroked(map(list, strokes), weight)
    if luck.random() < 0.8:
        signs["9"] = signs["6"][::-1, ::-1]
    return signs.__getitem__
