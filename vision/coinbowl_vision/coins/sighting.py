"""What is remembered of a coin at rest, so as to know it again."""

import itertools
from dataclasses import dataclass, field
from functools import cached_property

from coinbowl_vision.coins.disc import Disc
from coinbowl_vision.coins.matching import Template
from coinbowl_vision.coins.reader import Reading
from coinbowl_vision.coins.relief import Relief
from coinbowl_vision.coins.rims import Rim
from coinbowl_vision.floor import Coin
from coinbowl_vision.pictures import Array
from coinbowl_vision.watching.motion import Glimpse

SAME_PATTERN = 0.6

_ids = itertools.count(1)


@dataclass(eq=False)
class Sighting:
    """A coin at rest in one place."""

    rim: Rim
    disc: Disc
    reading: Reading
    covers: tuple[Rim, ...]  # the coins that lay across its face
    pattern: Array
    id: int = field(default_factory=lambda: next(_ids))
    left: float | None = None  # when it went from this place
    setting: Array | None = None  # the picture's cells when it last lay here and all was still

    @cached_property
    def relief(self) -> Relief:
        return Relief(self.disc)

    @cached_property
    def template(self) -> Template:
        return Template.of(self.relief)

    @property
    def hidden(self) -> bool:
        return bool(self.covers)

    def shows_in(self, glimpse: Glimpse) -> bool:
        return float(glimpse.pattern(self.rim, self.covers) @ self.pattern) > SAME_PATTERN

    def coin(self) -> Coin:
        rim, said = self.rim, self.reading
        return Coin(
            self.id, rim.x, rim.y, rim.radius, said.kind, said.face, said.confidence, self.disc, said.rivals
        )
