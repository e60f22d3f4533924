"""Choose the whole dice from the finder's places, among which are their parts, their trays and mere lint."""

from dataclasses import replace

from coinbowl_vision.dice.colours import same_colours
from coinbowl_vision.dice.dominoes import runs_on
from coinbowl_vision.dice.faces import Look, glance, study
from coinbowl_vision.dice.finding import Place
from coinbowl_vision.dice.learnt import portrait_of
from coinbowl_vision.dice.level import offset_in
from coinbowl_vision.dice.networks import DIE
from coinbowl_vision.dice.outlines import share_outlined, squareness, steps_round
from coinbowl_vision.dice.things import is_die
from coinbowl_vision.dice.viewpoint import Viewpoint
from coinbowl_vision.pictures import Array, Picture, middle, ranked

WORTH_A_GLANCE, WORTH_STUDY = 0.1, 0.3  # how likely the first glance must make a die, and the second
LIKELY = 0.5  # how likely it must make one with numerals
SURE_ODDS, SURE_GLANCE = 0.1, 0.9  # the finder's log odds, and a glance's chance
PLAIN = 0.4  # how well all that is said of a face must agree, for it to be more than a guess
CLEAR = 0.97  # and for it to outweigh a glance
WHOLE, BEST = 0.58, 0.8  # the merit of a look that is surely of a whole die, and of one that needs no rival
# The share of its way round that a thing must stand out from the ground: to be a die, and to be read.
SOME_OUTLINE, OUTLINE = 0.25, 0.5
ROUND, SQUARE = 0.13, 0.4  # of an outline's squareness
NO_SPECK = 0.99  # how likely a die must be that shows one pip and no outline
UNLIKE = 2.2  # times as large as another die, which none is


def centred_places(picture: Picture, places: list[Place]) -> list[tuple[Place, float]]:
    """A glance weeds out most of the finder's places and centres the rest, and a second weighs them."""
    glances = {one: glance(picture, one) for one in places}
    firsts = [place for sorts, place in glances.values() if sorts[DIE] > WORTH_A_GLANCE]
    # The middle of a d20 is like a smaller die. If the ground does not show round a place, a larger is tried.
    firsts += [Place(one.centre, 1.4 * one.size) for one in firsts if middle(steps_round(picture, one)) < 3]
    centred: list[tuple[Place, float]] = []
    for sorts, place in sorted((glance(picture, one) for one in firsts), key=lambda pair: -pair[0][DIE]):
        if sorts[DIE] > WORTH_STUDY and not any(place.same(other) for other, _ in centred):
            centred.append((place, float(sorts[DIE])))
    # A die in a cup is like a coin at a glance, and one on a pattern is hard to centre. So the reader
    # is also shown the finder's own place, if either network was sure of that.
    for one, (sorts, _) in glances.items():
        rivals = (other for other, chance in centred if chance > LIKELY and 0.7 < other.size / one.size < 1.3)
        if (one.odds > SURE_ODDS or sorts[DIE] > SURE_GLANCE) and not any(
            _is_echo(one, other) for other in rivals
        ):
            centred += [(Place(one.centre, zoom * one.size), WORTH_STUDY) for zoom in (1, 0.72)]
    return centred


def whole_dice(picture: Picture, places: list[tuple[Place, float]], viewpoint: Viewpoint) -> list[Look]:
    """One for each die. The likeliest are read first, then the largest, so that most echoes need not be."""
    merits: dict[Look, float] = {}
    steps = {place: steps_round(picture, place) for place, _ in places}
    outlined = [place for place in steps if share_outlined(steps[place], place) > OUTLINE]

    def rank(pair: tuple[Place, float]) -> tuple[float, float]:
        return max(pair[1] * _standing(steps[pair[0]]), BEST), pair[0].size

    for place, chance in sorted(places, key=rank, reverse=True):
        if any(_explains(look, merit, place) for look, merit in merits.items()):
            continue
        near = (other for other in outlined if not _is_echo(place, other))
        if chance < SURE_GLANCE and share_outlined(steps[place], place, near) < SOME_OUTLINE:
            continue
        look = _studied(picture, place, viewpoint)
        likely = look.make[0].pips or chance > LIKELY or _is_square_on(picture, look)
        if is_die(chance, look) and likely and not _is_dish(picture, look):
            merits[look] = chance * _standing(steps_round(picture, look.place)) * (0.4 + 0.6 * look.plainness)
    dice = [look for look, merit in merits.items() if _is_surely_die(look, merit)]
    looks: list[Look] = []
    for look in sorted(merits, key=merits.__getitem__, reverse=True):
        is_tray = any(_may_be_tray(look, one.place) for one in dice)
        if not is_tray and not any(_is_echo(look.place, other.place) for other in looks):
            looks.append(look)
    looks = _without_decoys(picture, looks)
    # What is far from the size of the best die is something else.
    return [look for look in looks if 1 / UNLIKE < look.place.size / looks[0].place.size < UNLIKE]


def _standing(steps: Array) -> float:
    """How well it stands out from the ground all round, up to 1."""
    return 0.3 + 0.7 * min(1.0, float(ranked(steps, 0.2)[0]) / 3)


def _explains(look: Look, merit: float, place: Place) -> bool:
    """The place is a part of that die, or else could not be read any better."""
    is_part = merit > WHOLE and place.size < 0.7 * look.place.size
    return (is_part or merit > BEST) and _is_echo(place, look.place) and not _may_be_tray(look, place)


def _studied(picture: Picture, place: Place, viewpoint: Viewpoint) -> Look:
    look = study(picture, place, viewpoint.slant_at(offset_in(picture, place))[0])
    plain_pips = look.make[0].pips and look.legible > 0.9 and look.spoilt < 0.15
    if plain_pips and squareness(picture, look.place) > SQUARE:
        # The networks are taught on so many washers and buttons that they doubt a few pips too much.
        return replace(look, is_die=look.is_die / (look.is_die + (1 - look.is_die) / 20))
    return look


def _is_square_on(picture: Picture, look: Look) -> bool:
    """Right under the camera a d6 shows no sides, and at a glance is a tile from a word game."""
    return look.make[0].kind == "d6" and look.plainness > CLEAR and squareness(picture, look.place) > SQUARE


def _is_dish(picture: Picture, look: Look) -> bool:
    """It fills the picture, and has things in it for pips."""
    if not look.make[0].pips or look.place.size < 0.62 * min(picture.shape[:2]):
        return False
    return look.plainness < PLAIN or squareness(picture, look.place) < ROUND


def _without_decoys(picture: Picture, looks: list[Look]) -> list[Look]:
    """Dominoes and printed dice come in numbers, so those that are found out give away their fellows."""
    pipped = [look for look in looks if look.make[0].pips]
    dominoes = [look for look in pipped if runs_on(picture, look.face_place, look.turn)]
    decoys = {*dominoes, *(look for look in pipped if not is_outlined(picture, look, looks))}
    lint = [look for look in decoys if look.face[0] == 1 and look.is_die < NO_SPECK]
    portraits = {look: portrait_of(picture, look.place) for look in pipped} if len(decoys) > 1 else {}
    alike = {
        look: [one for one in portraits if same_colours(own, portraits[one])]
        for look, own in portraits.items()
    }
    many = [
        look
        for look, fellows in alike.items()
        if len(decoys.intersection(fellows)) > max(1, len(fellows) / 2)
    ]
    return [look for look in looks if look not in (*dominoes, *lint, *many)]


def is_outlined(picture: Picture, look: Look, looks: list[Look]) -> bool:
    fellows = (other.place for other in looks if not _is_echo(look.place, other.place))
    return share_outlined(steps_round(picture, look.place), look.place, fellows) > OUTLINE


def _is_surely_die(look: Look, merit: float) -> bool:
    shapely = look.make[0].kind != "d6" and look.is_die * look.make[1] > 0.99
    return (merit > WHOLE and look.plainness > PLAIN) or (shapely and merit > PLAIN)


def _may_be_tray(look: Look, inside: Place) -> bool:
    """A tray with dice in it is like a die with pips, and a card with one on it is like any d6."""
    smaller = 2.5 if look.make[0].pips else 1.4
    return (
        look.make[0].kind == "d6" and inside.size < look.place.size / smaller and _is_echo(inside, look.place)
    )


def _is_echo(place: Place, plainer: Place) -> bool:
    """It is the other die seen again: a pip or a side of it, or its tray."""
    small, large = sorted((place.size, plainer.size))
    return abs(place.centre - plainer.centre) < (0.75 if large > 1.4 * small else 0.45) * large
