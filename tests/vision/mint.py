"""Coins of every sort, engraved at random from a seed."""

import cmath
import math
import random
from dataclasses import replace
from functools import cache

import numpy as np

from coinbowl_vision import Photo
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.pictures import blur, circles
from coinbowl_vision.virtual.dish import photograph
from coinbowl_vision.virtual.mint import BRASS, SIDE, Die, Struck

SILVER = (0.8, 0.8, 0.8)
_OFFSETS = np.linspace(-1, 1, SIDE)
_PLACES = _OFFSETS + 1j * _OFFSETS[:, None]


@cache
def design(seed, sort="round"):
    """One face. `sort` is round, seven-sided, holed, two metals or painted."""
    chance, die = random.Random(seed), Die()
    for _ in range(22):
        start = cmath.rect(0.68 * chance.random() ** 0.5, chance.uniform(0, math.tau))
        die.line(*(start + cmath.rect(0.17, chance.uniform(0, math.tau)) for _ in range(3)), width=0.03)
    face = die.strike(outline=_seven_sides() if sort == "seven-sided" else None)
    if sort == "holed":
        return replace(face, solid=face.solid * (abs(_PLACES) > 0.23))
    if sort == "two metals":
        return replace(face, colour=np.where(abs(_PLACES[..., None]) < 0.68, SILVER, BRASS))
    if sort == "painted":
        return replace(face, colour=np.where(abs(_PLACES[..., None] - 0.3) < 0.35, (0.2, 0.2, 0.9), BRASS))
    return face


@cache
def finely_struck():
    """Nothing but hair lines, which a careless shrinking of the frame turns to noise."""
    grain = np.random.default_rng(0).normal(0, 2.2, (2, SIDE, SIDE))
    slope = [blur(part, 1) - blur(part, 2.5) for part in grain]
    return replace(Die().strike(SILVER), slope=slope[0] + 1j * slope[1])


def coin(seed, sort="round"):
    return {face: design(2 * seed + number, sort) for number, face in enumerate(FACES)}


def _seven_sides():
    """Each side is an arc round the opposite corner, as on a British 20p."""
    corners = circles(np.array([0.99]), 7)[0]
    sides = [(corners[n - 4], corners[n - 1] - corners[n - 4]) for n in range(7)]
    return np.concatenate([pivot + arm * np.exp(1j * np.linspace(0, np.pi / 7, 12)) for pivot, arm in sides])


@cache
def gaming_die(rounding=0.25):
    """The five of a white die, with corners of this radius."""
    blank = Die()
    corners = [(0.75 - rounding) * 2**0.5 * 1j ** (n + 0.5) for n in range(5)]
    blank.shape(*corners)
    blank.line(*corners, width=2 * rounding)
    pips = np.min([abs(_PLACES - pip) for pip in (0, *(0.55 * 1j ** (n + 0.5) for n in range(4)))], axis=0)
    colour = np.repeat(np.where(pips < 0.14, 0.1, 1.4)[..., None], 3, axis=2)
    return Struck(np.zeros((SIDE, SIDE), complex), colour, blank.depths[::2, ::2] / 255)


@cache
def finger_ring():
    band = Die().strike(SILVER)
    return replace(band, solid=band.solid * (abs(_PLACES) > 0.8))


@cache
def disc_of(face, seed):
    """The face as the reader gets it from a photo, turned and lit by the seed."""
    return Photo(photograph(face, seed)).coins()[0].disc


def teach(purse, kind, faces, looks=3):
    examples = [(disc_of(faces[face], seed), face) for face in FACES for seed in range(looks)]
    return purse.teach_all(examples, kind=kind)
