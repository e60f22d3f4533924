"""Recent throws: each thing that landed, with its verdict, and what a player may say that it really was."""

from itertools import groupby
from typing import Literal

from coinbowl.dish.check_up import Testing
from coinbowl.dish.free_rolls import FreeRoll
from coinbowl.dish.throws import ThrownDie, picture_of, sort_of
from coinbowl.dish.verdicts import Outcome, Verdict
from coinbowl.rules.bowls import keeper
from coinbowl.rules.claims import claim_on
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.chores import ChoreView, chore_view
from coinbowl_vision import is_unnamed
from coinbowl_vision.dice.kinds import NUMBERS

THINGS_SHOWN = 24  # each has up to thirty buttons, which a Pi draws again at every change
ROLLS_SHOWN = 100


class Landed(Value):
    """One thing that landed, as `/api/landings` gives it."""

    id: int
    thing: Literal["coin", "die", "unknown"]
    verdict: Outcome
    why: str
    throw: int  # the same for all that came in together
    kind: str | None  # of coin or die
    result: str | int | None  # what is up
    read: str | int | None  # what the camera made of it
    flip: int | None


class BowlChoice(Value):
    character: str
    ammunition: str
    whose: str


class Row(Value):
    landed: Landed
    whose: BowlChoice | None  # the bowl that its shot came from
    in_game: str | int | None  # its result there, which a mend that came too late has not changed
    unclaimed: str | None  # the kind that it was learnt as, if that has no name and no owner yet
    title: str
    may_be_shot: bool  # if it was not counted, it can still be given to an archer
    practice: bool


class Throws(Value):
    throws: tuple[tuple[Row, ...], ...]  # newest first
    bowls: tuple[BowlChoice, ...]
    numbers: dict[str, tuple[int, ...]]  # by kind of die
    rolls: tuple[FreeRoll, ...]  # newest first
    chore: ChoreView | None
    camera: bool
    score: str  # of the last check-up


def landed(verdict: Verdict) -> Landed:
    coin, thing = verdict.coin, verdict.thing
    read = thing.result if isinstance(thing, ThrownDie) else coin.result if coin else None
    sort = "die" if verdict.die else "coin" if isinstance(verdict.said, str) else sort_of(thing)
    kind = verdict.die or (coin.landing.coin.kind if coin else verdict.kind_read)
    return Landed(
        verdict.id,
        sort,
        verdict.outcome,
        verdict.why,
        verdict.throw,
        kind,
        verdict.result,
        read,
        verdict.flip,
    )


def landings(snapshot: Snapshot) -> list[Landed]:
    return list(map(landed, snapshot.verdicts))


def throws(snapshot: Snapshot, role: Role) -> Throws:
    state = snapshot.state
    bowls = {
        bowl: BowlChoice(
            name_of(state, bowl.character), keeper().ammunition(state, bowl), keeper().whose(state, bowl)
        )
        for bowl in keeper().bowls(state)
    }

    def row(verdict: Verdict) -> Row:
        shot = (
            None
            if verdict.flip is None or verdict.outcome == "passed"
            else keeper().shot(state, verdict.flip)
        )
        return Row(
            landed(verdict),
            bowls.get(shot.bowl) if shot else None,
            shot.result if shot and shot.result else verdict.result,
            _unclaimed(snapshot, verdict),
            _title(verdict),
            may_be_shot=not (verdict.closed_by or (verdict.practice and isinstance(snapshot.chore, Testing))),
            practice=verdict.practice,
        )

    grouped = groupby(snapshot.verdicts[-THINGS_SHOWN:], lambda verdict: verdict.throw)
    return Throws(
        tuple(tuple(map(row, verdicts)) for _, verdicts in grouped)[::-1],
        tuple(bowls.values()),
        {kind: tuple(numbers) for kind, numbers in NUMBERS.items()},
        snapshot.rolls[-ROLLS_SHOWN:][::-1],
        chore_view(snapshot),
        snapshot.camera is not None,
        snapshot.check_up,
    )


def _title(verdict: Verdict) -> str:
    one = landed(verdict)
    what = one.kind or {"coin": "A coin", "die": "A die", "unknown": "Something"}[one.thing]
    guessed = isinstance(verdict.thing, ThrownDie) and verdict.thing.guessed and verdict.said is None
    return what if one.result is None else f"{what}: {one.result}{'?' if guessed else ''}"


def _unclaimed(snapshot: Snapshot, verdict: Verdict) -> str | None:
    kind = verdict.learnt_as or (verdict.coin and verdict.coin.landing.coin.kind)
    unnamed = (known.name for known in snapshot.kinds if known.name == kind and is_unnamed(known.name))
    return next((name for name in unnamed if not claim_on(snapshot.state, name)), None)


def landing_picture(snapshot: Snapshot, landing: int) -> bytes | None:
    return next((picture_of(v.thing) or None for v in snapshot.verdicts if v.id == landing), None)
