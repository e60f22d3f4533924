"""How each owed flip stands with the camera: awaited, or held by a coin that could not be read."""

from typing import Literal, NamedTuple

from coinbowl.dish.throws import SLOWEST
from coinbowl.engine.game import Game
from coinbowl.rules.owed import Owed, OwedFlip, ShareOut

OVERDUE = 15.0  # seconds


class Standing(NamedTuple):
    stage: Literal["awaited", "unsure"]
    since: float  # when it came to be owed


class OwedFlips:
    """Follows the game's queue of flips, which any command may change."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._standings: dict[int, Standing] = {}
        self._throw: dict[int, float] = {}  # by flip: when each coin of the latest throw landed
        self._now = 0.0

    def __contains__(self, flip: int) -> bool:
        return flip in self._standings

    def follow(self, now: float) -> None:
        self._now, new = now, Standing("awaited", now)
        self._standings = {f.id: self._standings.get(f.id, new) for f in self._game.state[Owed].queue}

    @property
    def unsure(self) -> frozenset[int]:
        return frozenset(flip for flip, standing in self._standings.items() if standing.stage == "unsure")

    @property
    def overdue(self) -> bool:
        return any(self._now - standing.since >= OVERDUE for standing in self._standings.values())

    @property
    def fellows(self) -> list[int]:
        """The flips of the latest throw, while one of them is unsure."""
        return [] if self.unsure.isdisjoint(self._throw) else list(self._throw)

    def mark(self, flip: int, stage: Literal["awaited", "unsure"]) -> None:
        self._standings[flip] = self._standings[flip]._replace(stage=stage)

    def landed(self, flip: int, time: float) -> None:
        """Its coin is down. It is unsure until a step settles it, so the table asks if none is saved."""
        if not self.unsure and all(time - at > SLOWEST for at in self._throw.values()):
            self._throw = {}
        self._throw[flip] = time
        self.mark(flip, "unsure")

    def free(self) -> list[OwedFlip]:
        """The owed flips that no coin has been seen for, oldest first."""
        taken = set(self.unsure)
        sharing = self._game.waiting_for(ShareOut)
        if sharing and isinstance(asked := sharing.pending.command, ShareOut):
            taken.update(asked.flips if len(asked.coins) == len(asked.flips) else ())
        return [flip for flip in self._game.state[Owed].queue if flip.id not in taken]

    def overtaken(self) -> bool:
        """Whether another archer shot while the oldest free flip was overdue."""
        free, standings = self.free(), self._standings
        return any(
            flip.character != free[0].character
            and standings[flip.id].since - standings[free[0].id].since >= OVERDUE
            for flip in free
        )
