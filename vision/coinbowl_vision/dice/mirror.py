"""In a mirror image most numerals cannot be read, and a 2 passes for a 5."""

from collections.abc import Iterable

from coinbowl_vision.dice.faces import study
from coinbowl_vision.dice.learnt import IN_PORTRAIT, unpacked
from coinbowl_vision.floor import Die

PLAINER = 0.5  # by which a face must be plainer one way round, to have a vote
ENOUGH = 2  # votes by which one way must lead


class Mirror:
    """Reads numbered dice both ways round, until the picture is known to be the right way."""

    def __init__(self) -> None:
        self._lead = 0  # of the mirror image
        self._seen: list[Die] = []

    @property
    def found(self) -> bool:
        return self._lead >= ENOUGH

    def see(self, dice: Iterable[Die]) -> None:
        seen, self._seen = self._seen, [die for die in dice if not die.pips]
        for die in self._seen:
            if die not in seen and self._lead > -ENOUGH:
                self._lead = min(self._lead + _vote(die), ENOUGH)


def _vote(die: Die) -> int:
    portrait = unpacked(die.picture)
    plain, mirrored = (study(one, IN_PORTRAIT, 0).plainness for one in (portrait, portrait[:, ::-1].copy()))
    return (mirrored > plain + PLAINER) - (plain > mirrored + PLAINER)
