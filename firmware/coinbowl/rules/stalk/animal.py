"""How the animal moves, seen or unseen."""

from coinbowl.rules.house import HouseRules
from coinbowl.rules.play import Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.stalk import Point, StalkRules
from coinbowl.rules.stalk import chase as facts
from coinbowl.rules.stalk.chase import Chase, Stalking
from coinbowl.rules.stalk.hexes import sighted, travel, turned
from coinbowl.rules.stalk.target import FARTHEST

LAME_HEXES = 2
LAME_SHIFT = 2
NOTICES_WITHIN = 3


def chase_of(play: Play) -> Chase:
    if (chase := play[Stalking].open) is None:
        raise Refused("No stalk is under way.")
    return chase


def die(play: Play, key: str, prompt: str, sides: int) -> int:
    return play.die(key, prompt, sides, by=chase_of(play).hunter)


def _on_the_wheel(play: Play, face: int) -> Point:
    rules = play[HouseRules][StalkRules]
    return turned(rules.wheel_start, face - 1 if rules.wheel_clockwise else 1 - face)


def direction(play: Play, prompt: str = "Direction") -> Point:
    return _on_the_wheel(play, die(play, "direction", prompt, 8))


def away(play: Play) -> Point:
    chase = chase_of(play)
    return chase.at.point(chase.animal)


def change_proximity(play: Play, by: int) -> None:
    old = chase_of(play).proximity
    if (new := max(0, old + by)) != old:
        play.record(facts.ProximityChanged(new))


def lose_proximity(play: Play) -> None:
    change_proximity(play, -chase_of(play).proximity)


def show(play: Play, hexes: int, towards: Point, shift: int = 0, *, finishable: bool = False) -> None:
    """A row shows the animal, which puts it there wherever it had wandered."""
    chase = chase_of(play)
    at = sighted(chase.map.ground, chase.at, towards, hexes)
    play.record(facts.AnimalSeen(at, chase.at.distance(at), chase.at.point(at), shift, finishable))


def move(play: Play, towards: Point, hexes: int) -> None:
    chase = chase_of(play)
    hexes = -(-hexes // 2) if chase.turns_of("limping") else hexes
    play.record(facts.AnimalMoved(travel(chase.map.ground, chase.animal, towards, hexes), chase.in_sight))


def flee(play: Play, towards: Point, sides: int = 4, more: int = 0) -> None:
    """A hunter who has it in sight sees which way it runs. How far is the hidden animal's die."""
    if chase_of(play).in_sight:
        play.record(facts.AnimalFled(towards))
    move(play, towards, play.hidden_die("run", "It runs", sides) + more)


def _wander(play: Play, sent: Point | None) -> None:
    for _ in range(2):
        towards = sent or _on_the_wheel(play, play.hidden_die("wander_direction", "It heads", 8))
        if chase_of(play).in_sight:
            play.record(facts.AnimalFled(towards))
        move(play, towards, play.hidden_die("wander", "It wanders", 6))


def take_turn(play: Play) -> None:
    """What the animal does after the hunter has moved, crept or shot."""
    chase = chase_of(play)
    if not chase.seen or 1 in chase.turns_of("dawdling"):
        _wander(play, chase.sent)
    elif chase.lamed and not chase.finishable:
        move(play, chase.lamed, LAME_HEXES)
        if chase.in_sight and chase_of(play).hexes_apart > FARTHEST:  # creeping would never catch it up
            play.record(facts.AnimalFled(chase.lamed))
    wary = chase.turns_of("scared") and chase_of(play).hexes_apart <= NOTICES_WITHIN
    if wary and play.hidden_die("notice", "It listens", 4) <= 2:
        flee(play, away(play), 6)
    play.record(facts.TurnPassed())
