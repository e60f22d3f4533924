"""Free rolls, as the tray and the Display show them."""

from coinbowl.dish.free_rolls import FreeRoll, RolledDie
from coinbowl.dish.throws import Unthrown
from coinbowl.dish.verdicts import Verdict
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.words import listed
from coinbowl_vision.dice.kinds import NUMBERS


class DieView(Value):
    landing: int
    sides: int | None
    shown: str
    natural: int | None  # a d20's 20 or 1
    pictured: bool  # the camera's picture shows that number
    numbers: tuple[int, ...]  # that a player may still say it was


class RollView(Value):
    id: int
    dice: tuple[DieView, ...]
    headline: str
    caption: str


def rolls(snapshot: Snapshot, role: Role, most: int) -> tuple[RollView, ...]:
    """Newest first."""
    return tuple(
        RollView(roll.id, tuple(_die(die, snapshot, role) for die in roll.dice), *_words(roll))
        for roll in reversed(snapshot.rolls[-most:])
    )


def roll_in_the_tray(snapshot: Snapshot, role: Role) -> RollView | None:
    """The newest roll, until something else is thrown or the game moves on."""
    newest = {verdict.id for verdict in _last_throw(snapshot) if verdict.version == snapshot.version}
    return rolls(snapshot, role, 1)[0] if snapshot.rolls and snapshot.rolls[-1].id in newest else None


def came_with_a_coin(snapshot: Snapshot) -> bool:
    return any(verdict.coin for verdict in _last_throw(snapshot))


def _last_throw(snapshot: Snapshot) -> list[Verdict]:
    """A die that is nudged, or something that cannot be made out, leaves it in the tray."""
    thrown = [v for v in snapshot.verdicts if not isinstance(v.thing, Unthrown) or v.said is not None]
    return [verdict for verdict in thrown if verdict.throw == thrown[-1].throw]


def _die(die: RolledDie, snapshot: Snapshot, role: Role) -> DieView:
    verdict = next((v for v in snapshot.verdicts if v.id == die.landing and role != "guest"), None)
    return DieView(
        die.landing,
        int(die.kind[1:]) if die.kind else None,
        "?" if die.result is None else str(die.result),
        die.result if die.kind == "d20" and die.result in (1, 20) else None,
        verdict is not None and snapshot.settings.mount == "above",
        tuple(NUMBERS[die.kind]) if verdict and die.kind else (),
    )


def _words(roll: FreeRoll) -> tuple[str, str]:
    kinds = [die.kind or "die" for die in roll.dice]
    thrown = " + ".join(f"{n if (n := kinds.count(kind)) > 1 else ''}{kind}" for kind in dict.fromkeys(kinds))
    if roll.total is None:
        guesses = [str(die.guess) for die in roll.dice if die.guess is not None]
        return f"{guesses[0]}?" if len(guesses) == len(kinds) == 1 else "Unsure", ""
    if kinds == ["d20", "d20"]:
        return listed([str(die.result) for die in roll.dice]), thrown
    if roll.natural and len(kinds) == 1:
        return f"Natural {roll.natural}", thrown
    return str(roll.total), thrown
