"""What dice and the things among them are made of. `records.py` says what each field means."""

import colorsys
from random import Random
from typing import Any

import numpy as np

from coinbowl_vision.virtual.dice import Colour

Material = dict[str, Any]

GOLD, SILVER, COPPER = (0.3, 0.7, 0.9), (0.82, 0.82, 0.82), (0.36, 0.52, 0.85)
METALS = (GOLD, (0.45, 0.7, 0.8), SILVER, SILVER, (0.58, 0.62, 0.63), COPPER, (0.25, 0.32, 0.45))
COLOURS = ("body", "vein", "fleck", "ink")


def any_colour(luck: Random) -> Colour:
    saturation = luck.choice([luck.uniform(0, 0.25), luck.uniform(0.2, 1)])
    return colorsys.hsv_to_rgb(luck.random(), saturation, luck.uniform(0.05, 1))


def any_material(luck: Random, sort: str) -> Material:
    """For a mould of this sort."""
    made: Material = {
        "veins": -1,
        "crisp": 0.02 * 15 ** luck.random(),
        "grain": 0.8 * 6 ** luck.random(),
        "swirl": luck.uniform(0, 3.5),
        "fleck_grain": 7 * 4 ** luck.random(),
        "inked": 1,
        "thin": luck.uniform(0.3, 0.47),
        "cut": luck.uniform(0, 5),
        "gloss": luck.choice([luck.uniform(0, 0.5), luck.uniform(0.5, 1.5)]),
        "rough": 0.03 * 15 ** luck.random(),
    }
    if sort == "coin":
        made |= _coined(luck)
    elif sort == "die":
        made |= _metal(luck) if luck.random() < 0.1 else _resin(luck)
    else:
        made |= _resin(luck) if luck.random() < 0.2 else _plain(luck)
    if sort == "stick" and luck.random() < 0.35:  # skin
        made |= {"body": np.array((0.55, 0.66, 0.9)) * luck.uniform(0.35, 1), "gloss": 0.3, "clear": 0}
    return made | {name: np.square(made[name]) for name in COLOURS if name in made}


def _shade(luck: Random, darkest: float, lightest: float) -> Colour:
    return colorsys.hsv_to_rgb(luck.random(), 0.3 * luck.random() ** 2, luck.uniform(darkest, lightest))


def _vivid(luck: Random) -> Colour:
    return colorsys.hsv_to_rgb(luck.random(), luck.uniform(0.55, 0.97), luck.uniform(0.25, 0.95))


def _near(luck: Random, colour: Colour, spread: float = 0.06) -> Colour:
    shade = luck.uniform(0.85, 1.1)
    blue, green, red = (min(1, max(0.02, part * shade + luck.gauss(0, spread))) for part in colour)
    return blue, green, red


def _ink_for(luck: Random, body: Colour) -> Colour:
    """Mostly one that shows well."""
    least = luck.choice([0.12, 0.2, 0.3, 0.3, 0.3])
    while True:
        inks = _shade(luck, 0.8, 1), _near(luck, GOLD), _shade(luck, 0.03, 0.2), _vivid(luck), SILVER
        ink = luck.choices(inks, (42, 22, 20, 12, 4))[0]
        if _contrast(ink, body) > least:
            return ink


def _contrast(one: Colour, other: Colour) -> float:
    return float(abs(np.subtract(one, other) @ (0.2, 0.5, 0.3)))


def _plain(luck: Random) -> Material:
    body = luck.choices([_shade(luck, 0.7, 1), _vivid(luck), _shade(luck, 0.03, 0.2)], (45, 38, 17))[0]
    ink = _shade(luck, 0.02, 0.2) if min(body) > 0.5 and luck.random() < 0.7 else _ink_for(luck, body)
    clear = luck.uniform(0.3, 0.95) if max(body) > 2 * min(body) and luck.random() < 0.35 else 0
    return {"body": body, "ink": ink, "clear": clear, "fleck": ink, "flecks": luck.choice([0, 0, 0.1])}


def _resin(luck: Random) -> Material:
    pastel = colorsys.hsv_to_rgb(luck.random(), luck.uniform(0.15, 0.5), luck.uniform(0.45, 0.9))
    bodies = _vivid(luck), _shade(luck, 0.04, 0.25), _shade(luck, 0.65, 1), pastel
    body = luck.choices(bodies, (58, 17, 10, 15))[0]
    made: Material = {
        "body": body,
        "ink": _ink_for(luck, body),
        "gilt": luck.choice([0, 0, luck.uniform(0, 0.6)]),
    }
    if luck.random() < 0.4:
        vein = luck.choice([_near(luck, body, 0.15), _vivid(luck), any_colour(luck)])
        if _contrast(vein, made["ink"]) > 0.15:
            made |= {"vein": vein, "veins": luck.uniform(0.25, 0.55)}
    if luck.random() < 0.35:
        made["pearl"] = luck.uniform(0.2, 1.3)
    if luck.random() < 0.27:
        fleck = luck.choice([_near(luck, body, 0.2), any_colour(luck), _shade(luck, 0.02, 0.2), made["ink"]])
        made |= {
            "fleck": fleck,
            "flecks": luck.uniform(0.1, 0.48 if _contrast(fleck, made["ink"]) > 0.2 else 0.24),
        }
    if luck.random() < 0.25:
        made["clear"] = luck.uniform(0.25, 0.95)
    if luck.random() < 0.03:
        made["frame"] = luck.uniform(0.02, 0.06)
    if luck.random() < 0.05:
        made["inked"] = luck.uniform(0.3, 0.8)  # the paint is worn
    return made


def _metal(luck: Random) -> Material:
    metal = _near(luck, luck.choice(METALS), 0.03)
    if luck.random() < 0.5:  # raised numerals and borders, with enamel between them
        enamel = luck.choice([_vivid(luck), _shade(luck, 0.04, 0.2)])
        frame, gilt = luck.uniform(0.03, 0.08), luck.uniform(0.2, 0.8)
        return {"body": enamel, "ink": metal, "gilt": gilt, "frame": frame, "cut": -luck.uniform(1, 4)}
    body = luck.choice([metal, metal, _shade(luck, 0.15, 0.4), _vivid(luck)])
    return {"body": body, "ink": _ink_for(luck, body), "metal": luck.uniform(0.4, 0.9)}


def _coined(luck: Random) -> Material:
    body = _near(luck, luck.choice(METALS), 0.025) if luck.random() < 0.95 else _vivid(luck)
    made: Material = {
        "body": body,
        "vein": np.multiply(body, luck.uniform(0.5, 1)),
        "veins": luck.uniform(0, 0.55),
        "fleck": np.multiply(body, luck.uniform(0.3, 1.2)),
        "flecks": luck.uniform(0, 0.3),
        "relief": 1,
        "inked": luck.uniform(-0.7, 1.4),  # worn bright on top, or with dirt in the hollows
        "cut": -luck.uniform(1, 7),
        "metal": luck.uniform(0.2, 0.95),
        "rough": luck.uniform(0.12, 0.7),
    }
    if luck.random() < 0.18:
        made |= {"core": luck.uniform(0.42, 0.56), "vein": luck.choice(METALS), "veins": -1}
    return made
