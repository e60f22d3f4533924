"""How did this thing get here? Each answer is found by looking back through the last glimpses."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import circles, unit
from coinbowl_vision.watching.light import WASHED_OUT
from coinbowl_vision.watching.likeness import UNMOVED, is_covered, rough_likeness
from coinbowl_vision.watching.motion import AROUND, Glimpse, at

TWISTS = (0, 10, -10, 20, -20)  # degrees that a sliding thing may have turned since the last frame
SETTLING = 0.5  # seconds for which a thing goes on moving, once it is roughly in its place
LONG_COVERED = 3.2  # seconds: longer than a hand stays to lay something down
_WITH_RIM = circles(np.linspace(0.2, 1.3, 9), 48)


def trail(past: Sequence[Glimpse], thing: Circle) -> Iterator[tuple[float, Circle]]:
    """Earlier and earlier times and places, for as long as it lay flat and showed this face.

    What slid can be followed towards where it lay. What tumbled in is lost at once.
    """
    anchor, last = past[-1], thing
    for earlier in islice(reversed(past), 1, None):
        score, place = seek(thing, anchor, earlier)
        if score < 0.55 or _is_floor(place, earlier, last, past[-1]):
            return
        # Places are found to a whole pixel, so a new anchor in every frame would lose a creeping thing.
        if score < 0.8 or place.apart(thing) > 0.3 * thing.radius:
            anchor, thing = earlier, place
        yield earlier.time, place


def _is_floor(place: Circle, then: Glimpse, thing: Circle, now: Glimpse) -> bool:
    """A bold grain shows through a blurred thing, and would then be followed in its stead."""
    contrast = now.contrast(thing)
    return (
        then.contrast(place) < contrast / 3
        and abs(then.colour(place) - now.colour(thing)).sum() > contrast / 2
    )


def seek(thing: Circle, anchor: Glimpse, other: Glimpse) -> tuple[float, Circle]:
    """How well, and where, the face that lies there in the anchor shows close by in another glimpse."""
    small = thing.scaled(anchor.scale)
    half, reach = round(0.6 * small.radius), round(1.3 * small.radius)
    area = other.texture(small, half + reach)
    face = anchor.texture(small, 2 * half)
    for twist in TWISTS:
        turning = cv2.getRotationMatrix2D((2 * half, 2 * half), twist, 1)
        patch = cv2.warpAffine(face, turning, face.shape[::-1])[half:-half, half:-half]
        _, score, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED))
        if score > 0.55:
            break
    return score, Circle(small.x + left - reach, small.y + top - reach, small.radius).scaled(1 / anchor.scale)


def came_from(past: Sequence[Glimpse], thing: Circle, place: Circle) -> bool:
    """Its trail, though it is lost before the start, points back to that place."""
    last = thing
    for _, last in trail(past, thing):
        if last.apart(thing) > thing.radius:
            break
    travel, way = last.centre - thing.centre, place.centre - thing.centre
    return abs(travel) > 0.2 * thing.radius and abs(cmath.phase(way / travel)) < 0.35


def stirs(past: Sequence[Glimpse], thing: Circle, least: float = 0.05) -> list[tuple[Glimpse, Glimpse]]:
    """The glimpses before and after each time that more than this share of the place changed."""
    return [step for step in pairwise(past) if step[1].stir(thing) > least]


def wobbled(past: Sequence[Glimpse], thing: Circle) -> bool:
    """It rocked on the spot, with nothing moving beside it, as a thrown thing does."""
    return _rocking(past, thing, 0.9) > 0.18 or _rocking(past, thing, 2.5) > 0.9  # a long ring ends gently


def began_to_ring(past: Sequence[Glimpse], thing: Circle) -> float:
    """When its place last began to stir after a pause that was seen, if it has wobbled since."""
    times = [later.time for _, later in stirs(past, thing, 0.15)]
    starts = [time for before, time in pairwise([past[0].time, *times]) if time - before > SETTLING]
    since = [one for one in past if starts and one.time >= starts[-1]]
    return starts[-1] if since and wobbled(since, thing) else -math.inf


def _rocking(past: Sequence[Glimpse], thing: Circle, seconds: float) -> float:
    """For how long it did so, of the last so many seconds."""
    recent = [glimpse for glimpse in past if glimpse.time > past[-1].time - seconds]
    return sum(
        min(later.time - earlier.time, 0.1)
        for earlier, later in pairwise(recent)
        if rocks_in(later, thing, 0.15)
    )


def rocks_in(glimpse: Glimpse, thing: Circle, least: float) -> bool:
    """More than this share of its face moves, and nothing beside it."""
    return glimpse.stir(thing) > least and not glimpse.upheaval and glimpse.stir(thing, AROUND) < 0.06


def was_revealed(past: Sequence[Glimpse], thing: Circle) -> bool:
    """Nothing came to that place but light, if anything: it lay there unseen."""
    steps = stirs(past, thing)
    if all(later.upheaval for _, later in steps if later.time > steps[-1][1].time - 0.5):
        return True
    return all(later.upheaval or _only_relit(earlier, later, thing) for earlier, later in steps)


def _only_relit(earlier: Glimpse, later: Glimpse, thing: Circle) -> bool:
    """The exposure changed and the place shows the same picture as before, or it is washed out."""
    before, after = (at(one.shades, one.scale, thing, _WITH_RIM).ravel() for one in (earlier, later))
    if min(np.mean(before > WASHED_OUT), np.mean(after > WASHED_OUT)) > 0.5:
        return True
    likeness = float(unit(before - before.mean()) @ unit(after - after.mean()))
    return abs(later.brighter - 1) > 0.01 and likeness > 0.93


def was_long_covered(past: Sequence[Glimpse], thing: Circle) -> bool:
    """Until just now, so that it may have come at any time and in any way."""
    now = past[-1]
    earlier = [one for one in past if LONG_COVERED > now.time - one.time > 1]
    ends = (earlier[0], earlier[-1]) if earlier else (past[0],)  # watching may have only just begun
    return all(is_covered(one, now, thing) for one in ends)


def until_it_stopped(past: Sequence[Glimpse], thing: Circle) -> Sequence[Glimpse]:
    """A thing that came in a blur is found late, and the stirs of the focus say nothing of how it came."""
    if not any(one.soft for one in past):
        return past
    came = max((one.time for one in past if rough_likeness(one, past[-1], thing) < UNMOVED), default=math.inf)
    return [one for one in past if one.time < came + SETTLING]
