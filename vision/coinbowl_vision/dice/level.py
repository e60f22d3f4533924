"""Does each die lie flat, and is the face that was read the one that is square to the floor?"""

import math

from coinbowl_vision.dice.faces import Look, study
from coinbowl_vision.dice.finding import Place
from coinbowl_vision.dice.viewpoint import Sample, Viewpoint
from coinbowl_vision.floor import DieKind
from coinbowl_vision.pictures import Picture

LEVEL = 0.7  # how likely the reader must find it that the face is the level one
LEVEL_CUBE = 0.99  # the same for a d6, whose next face is far off
LEVEL_AS_KNOWN = 0.5  # and for a face that lies just as the camera's known tilt foretold
SPOILT = 0.5  # how likely at most the die may lean, lie on another or be partly hidden
SPOILT_PIPS = 0.19  # the same where one hidden pip would give another number
TELLING = 0.9  # how likely a face must be level, for its slant to tell of the camera
SURE_MAKE = 0.9  # how likely the kind of an unsure die must be, to be given
NEW_AIM = 0.12  # how far its fellows must move a die's aim, for it to be read again
# How far a face's slant may be from what is expected. The more faces a die has, the nearer is the next.
ASTRAY: dict[DieKind, float] = {
    "d4": 0.6,
    "d6": 0.52,
    "d8": 0.42,
    "d10": 0.36,
    "d100": 0.36,
    "d12": 0.4,
    "d20": 0.28,
}
LEANING = 0.62  # the share of that which is allowed if the camera's tilt is known exactly
LEANING_CUBE = 0.48  # the same for a d6, whose broad face shows its slant well,
SURELY_LEVEL = 0.999  # unless the reader is this sure that it is the level one
SMALL_D20 = 56  # pixels of size, under which a d20 shows too little of its slant to be trusted,
WELL_KNOWN = 0.08  # unless other dice have shown the camera's to within this,
SQUARELY = 0.07  # or its face is this near to looking at the camera, or just as was expected
ASIDE = 0.17  # sides between the middles of two places, beyond which they are not of the same thing
LIKELY = 0.65  # how like a die a larger place must be, to be the whole of it,
NEARLY = 0.3  # and by how much it may be less so than the face is
ENTIRE = 0.9995  # how likely the reader finds a die that it sees all of, and seldom one face of it
STACKED = 0.78  # sides between the middles of two dice, of which one must lie on the other
TOUCHING = 1.05  # the same for two that may only touch, or may overlap

Glances = list[tuple[Place, float]]  # places, each with the chance of a die there


def level_looks(
    picture: Picture,
    looks: list[Look],
    others: Glances,
    found: list[Place],
    beside: list[Place],
    viewpoint: Viewpoint,
    *,
    is_photo: bool,
) -> list[tuple[Look, bool]]:
    """Each look, taken again if its fellows show that it was aimed badly, and whether it can be trusted.

    `others` are all the places where a die may lie, though too little of it shows to be read, and `found`
    are the finder's own. `beside` are those of dice that were read before.
    """
    samples = {
        look: _sample(picture, look) for look in looks if look.level > TELLING and look.spoilt < SPOILT
    }
    judged = []
    for look in looks:
        fellows = [sample for other, sample in samples.items() if other is not look]
        around = [*beside, *(one.place for one in looks if one is not look)]
        aim, deviation = viewpoint.slant_at(offset_in(picture, look.place), fellows)
        if abs(aim - look.aim) > NEW_AIM and not _is_level(look, aim, deviation):
            look = study(picture, look.place, aim)
        heaped = _lies_across(look, around, others) or _hides_another(look, around, found)
        hidden = heaped or _is_cut_off(picture, look)
        level = _is_level(look, aim, deviation) and not hidden
        if level and not is_photo and _may_lean(look, aim, deviation):
            level = viewpoint.has_seen_the_like(*_sample(picture, look))
        judged.append((look, level))
    # If half of several dice seem not to lie flat, it is the camera that is too low.
    # One whose very shape is in doubt cannot vouch for it.
    astray = sum(not level for _, level in judged)
    shapeless = sum(level and look.make[1] < SURE_MAKE for look, level in judged)
    if astray >= 2 and astray + shapeless >= len(judged) / 2:
        return [(look, False) for look, _ in judged]
    viewpoint.note(_sample(picture, look) for look, level in judged if level and look.level > TELLING)
    return judged


def _lies_across(look: Look, fellows: list[Place], others: Glances) -> bool:
    """Another die does, or else this is only one face of a cube that leans, or the top of a heap."""
    place = look.place
    if any(place.apart(fellow) < STACKED for fellow in fellows) or _is_corner_of_another(look, fellows):
        return True
    own = max((chance for one, chance in others if place.same(one) and place.apart(one) < ASIDE), default=0.0)

    def is_whole(other: Place, chance: float) -> bool:
        larger, apart = other.size / place.size, place.apart(other)
        with_ground = larger > 1.45 and apart < 1.5 * ASIDE  # it may be this die, with the ground round it
        likely = chance > max(own if with_ground else own - NEARLY, LIKELY)
        return likely and 1.25 < larger < 2.2 and ASIDE < apart < STACKED

    alone = (pair for pair in others if all(pair[0].apart(fellow) > STACKED for fellow in fellows))
    return look.make[0].kind == "d6" and look.is_die < ENTIRE and any(is_whole(*pair) for pair in alone)


def _is_corner_of_another(look: Look, fellows: list[Place]) -> bool:
    """What peeps out from under a die is like a smaller one with fewer pips."""
    place = look.place
    nearest = min((place.apart(one) for one in fellows if place.size < 0.85 * one.size), default=math.inf)
    in_part = look.make[0].pips and look.is_die < ENTIRE and nearest < TOUCHING
    return in_part or (_shows_one_pip(look) and nearest < 1.25)


def _shows_one_pip(look: Look) -> bool:
    return look.make[0].pips and look.face[0] == 1


def _hides_another(look: Look, fellows: list[Place], found: list[Place]) -> bool:
    """The finder is sure of a die where there is no room for one. It is not so sure of a die's side."""
    return any(
        other.odds > 0
        and 2 * ASIDE < other.apart(look.place) < 1.1
        and 0.7 < other.size / look.place.size < (3 if _shows_one_pip(look) else 1.5)
        and all(other.apart(one) > 0.6 for one in fellows)
        for other in found
    )


def _is_cut_off(picture: Picture, look: Look) -> bool:
    """A pip or a digit may lie beyond the picture's edge."""
    (height, width), size = picture.shape[:2], look.place.size
    face = look.face_place.centre
    room = min(face.real, face.imag, width - face.real, height - face.imag)
    return bool(room < size * (0.45 if look.make[0].pips else 0.25))


def offset_in(picture: Picture, place: Place) -> complex:
    height, width = picture.shape[:2]
    return complex((2 * place.centre - complex(width, height)) / max(width, height))


def _sample(picture: Picture, look: Look) -> Sample:
    return offset_in(picture, look.place), look.slant


def _is_level(look: Look, aim: complex, deviation: float) -> bool:
    kind = look.make[0].kind
    leaning = LEANING_CUBE if kind == "d6" and look.level < SURELY_LEVEL else LEANING
    limit = ASTRAY[kind] * min(1, leaning + 2.5 * deviation)
    small = kind == "d20" and look.place.size < SMALL_D20
    if small and deviation > WELL_KNOWN and min(abs(look.slant), abs(look.slant - aim)) > SQUARELY:
        return False
    spoilt = look.spoilt > (SPOILT_PIPS if look.make[0].pips else SPOILT)
    foretold = deviation < WELL_KNOWN and abs(look.slant - aim) < SQUARELY
    least = LEVEL_AS_KNOWN if foretold else LEVEL_CUBE if kind == "d6" else LEVEL
    return look.level > least and not spoilt and abs(look.slant - aim) < limit


def _may_lean(look: Look, aim: complex, deviation: float) -> bool:
    """It would be too steep, if the camera's tilt were known to be as it is thought."""
    return deviation > 2 * WELL_KNOWN and abs(look.slant - aim) > LEANING * ASTRAY[look.make[0].kind]
