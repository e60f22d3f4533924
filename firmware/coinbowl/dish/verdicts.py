"""What became of each thing that landed, and why. The pages, the API and reports all read this one record."""

from dataclasses import dataclass, field, replace
from typing import Literal

from coinbowl.dish.mount import Face
from coinbowl.dish.throws import Thing, ThrownCoin, ThrownDie, Unthrown
from coinbowl.dish.trays import Tray
from coinbowl_vision.floor import DieKind

Outcome = Literal["counted", "asked", "passed"]


@dataclass(frozen=True)
class Verdict:
    """`why` is in a player's words, and holds no secret."""

    thing: Thing
    outcome: Outcome
    why: str
    flip: int | None = None  # that it settled, or waits to settle
    said: Face | int | None = None  # what a player says is up, which outranks the reading
    die: DieKind | None = None  # the kind that a player says it is
    roll: Tray | None = None  # that a die went to
    learnt_as: str | None = None  # the kind that a player's answer taught it as
    denied: bool = False  # a player says that it was no throw
    stray: bool = False  # it had no shot, and a SHOOT may yet come for it
    teaches: bool = True  # a face that is given for its flip is surely its own
    practice: bool = False  # it landed in a test flip or a check-up
    closed_by: int | None = None  # the step since which it is too late to make a shot of it
    throw: int = 0
    version: int = 0  # of the game, once its throw was decided
    step: int | None = None  # that made this verdict what it is
    earlier: "Verdict | None" = field(default=None, repr=False)  # what an undo of that step leaves

    @property
    def id(self) -> int:
        return self.thing.id

    @property
    def coin(self) -> ThrownCoin | None:
        return self.thing if isinstance(self.thing, ThrownCoin) else None

    @property
    def kind_read(self) -> DieKind | None:
        return self.thing.die.kind if isinstance(self.thing, ThrownDie) else None

    @property
    def result(self) -> Face | int | None:
        return self.said if self.said is not None or isinstance(self.thing, Unthrown) else self.thing.result

    def after(self, step: int, outcome: Outcome, why: str) -> "Verdict":
        earlier = self.earlier if self.step == step else self
        return replace(self, outcome=outcome, why=why, stray=False, step=step, earlier=earlier)

    def practised(self, was: Face | int | Literal["nothing"]) -> "Verdict":
        """With what a player says of a throw outside the game."""
        said, words = (None, "no throw") if was == "nothing" else (was, was)
        return replace(
            self, said=said, why=f"It was outside the game, and a player said that it was {words}."
        )

    def undone(self) -> "Verdict":
        return self.earlier or replace(self, outcome="passed", why="It was undone.", step=None, said=None)


def doubt_about(coin: ThrownCoin) -> str:
    """Why a coin is asked about, as the start of a sentence."""
    if coin.named:
        return "A face had just been pressed, and it may be this coin’s"
    doubts = {
        "nudge": "It may be a coin that lay there already, and was nudged",
        "hidden": "Another coin lies across it",
        "gap": "It came while the camera could not see",
        "laid": "It may have been laid down, and not thrown",
    }
    if coin.landing.by_hand:
        return "It was laid down by hand"
    if coin.landing.doubt:
        return doubts[coin.landing.doubt]
    if coin.result is None and (flaw := coin.landing.coin.disc.flaw):
        return f"Its picture is {flaw}"
    if coin.landing.coin.kind is None:
        return "It looks like no coin that the table knows"
    return "It could be more than one kind of coin" if coin.result else "Its face could not be told"
