"""Find the rim of a coin that leans, in copies of the picture that are stretched to make it round."""

from dataclasses import replace

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.rims import OCTAVE, Rim, guess_circles, trace
from coinbowl_vision.pictures import Picture, circles, cut
from coinbowl_vision.watching.motion import Motion

OVALS = circles(np.array([0.15]), 5)[0].tolist()  # each as a `Rim.oval`: a lean of about 40 degrees
SIDE = 72  # pixels of the square in which circles are guessed
TRACED = 128  # and of that in which one is traced
TRIES = 2


def oval_rims(frame: Picture, motion: Motion, place: Circle, usual: float) -> list[Rim]:
    """Oval rims near this place, of coins whose radius is about the usual."""
    reach = SIDE / 2 * 0.65 * usual / OCTAVE[0]
    small = Circle(place.x, place.y, reach).scaled(motion.scale)
    rims = []
    for oval in OVALS:
        square = cut(motion.latest.colours, small.x, small.y, small.radius, SIDE, oval)
        for guess in guess_circles(square, OCTAVE[0], OCTAVE[-2])[:TRIES]:
            near = _in_frame(guess, Circle(place.x, place.y, reach), SIDE, oval)
            around = replace(near, radius=1.6 * near.radius)
            patch = cut(frame, around.x, around.y, around.radius, TRACED, oval)
            rim = trace(patch, Circle((TRACED - 1) / 2, (TRACED - 1) / 2, TRACED / 2 / 1.6))
            found = _in_frame(rim, around, TRACED, oval)
            rims.append(replace(rim, x=found.x, y=found.y, radius=found.radius, oval=rim.oval + oval))
    return rims


def _in_frame(circle: Circle, square: Circle, side: int, oval: complex) -> Circle:
    """A circle in a square that was cut round that place, as it lies in the frame."""
    pixel = 2 * square.radius / side
    offset = (circle.centre - (side - 1) / 2 * (1 + 1j)) * pixel
    centre = square.centre + offset + oval * offset.conjugate()
    return Circle(centre.real, centre.imag, circle.radius * pixel)
