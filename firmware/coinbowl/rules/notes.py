"""Notes that players add to the chronicle."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.fields import tidy_lines
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.state import Fact


class Noted(Fact, tag="noted"):
    """Someone's own words, for the chronicle."""

    text: str


class Note(GameCommand, tag="note"):
    """Add a note to the chronicle."""

    text: Annotated[str, Meta(max_length=2000)]

    def run(self, play: Play) -> None:
        play.record(Noted(tidy_lines(self.text, "A note")))
