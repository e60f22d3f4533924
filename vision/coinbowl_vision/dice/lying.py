"""A die at rest, and how to know it again in another glimpse."""

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Die, faces_differ
from coinbowl_vision.pictures import Array, circles, sample, unit, usual_colour
from coinbowl_vision.watching.light import OTHER_HUE, hue_apart, log_ratios
from coinbowl_vision.watching.likeness import is_only_blurred
from coinbowl_vision.watching.motion import FACE, Glimpse, at
from coinbowl_vision.watching.paths import PLAIN

SAME = 0.8  # how well a place must correlate to show the same die, neither moved nor turned
UNMOVED, NUDGED = 0.2, 1.5  # sides
OTHER_SHADE = 0.8  # the logarithm of a ratio by which one die's faces never differ
_MARKS = circles(np.linspace(0.1, 0.7, 7), 32)


class Lying:
    """A die as it lies in one glimpse, to be known by in others."""

    def __init__(self, die: Die, glimpse: Glimpse) -> None:
        self.die, self.circle, self.seen = die, die.place, glimpse
        self.pattern = marks_at(glimpse, self.circle)
        self._colour = usual_colour(at(glimpse.colours, glimpse.scale, self.circle, FACE))

    def lies_as(self, old: "Lying") -> bool:
        """It is that die where it was, seen less well or better."""
        return self.circle.apart(old.circle) < UNMOVED * old.die.size and not self.shows_other_face(old)

    def lies_near(self, old: "Lying") -> bool:
        """As that die would, if a finger had pushed it."""
        near = self.circle.apart(old.circle) < NUDGED * old.die.size
        return near and self.may_be(old) and not self.shows_other_face(old)

    def shows_other_face(self, old: "Lying") -> bool:
        return faces_differ(self.die, old.die)

    def may_be_hidden_in(self, glimpse: Glimpse) -> bool:
        """Something still stands out from the floor at its place."""
        return (
            glimpse.edge(self.circle) > 0.3 * self.seen.edge(self.circle)
            and glimpse.contrast(self.circle) > PLAIN
        )

    def has_left_in(self, glimpse: Glimpse) -> bool:
        """It stood out from the floor, and now nothing does."""
        return not self.may_be_hidden_in(glimpse) and self.may_be_hidden_in(self.seen)

    def may_be(self, old: "Lying") -> bool:
        """It is of the same size, colour and kind, whatever face is up."""
        both_read = None not in (self.die.face, old.die.face)
        return (
            0.75 < self.die.size / old.die.size < 1.33
            and float(hue_apart(self._colour, old._colour)) < OTHER_HUE
            and abs(float(log_ratios(self._colour, old._colour).mean())) < OTHER_SHADE
            and not (both_read and self.die.kind != old.die.kind)
        )

    def shows_in(self, glimpse: Glimpse) -> bool:
        same = float(unit(self.pattern) @ unit(marks_at(glimpse, self.circle))) > SAME
        return same or is_only_blurred(self.seen, glimpse, self.circle)


def marks_at(glimpse: Glimpse, circle: Circle) -> Array:
    """Its pips or numerals alone, as what lies behind a die's edge may change."""
    small = circle.scaled(glimpse.scale)
    reach = round(small.radius) + 3
    values = sample(glimpse.texture(small, reach), _MARKS * small.radius + complex(reach, reach)).ravel()
    return np.asarray(values - values.mean())
