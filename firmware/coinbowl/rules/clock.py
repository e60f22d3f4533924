"""The campaign clock, in minutes. One serves every system."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.state import Fact, Part, State

HOUR = 60
WATCH = 6 * HOUR
DAY = 4 * WATCH


class Clock(Part):
    """Minutes since the first day's midnight."""

    now: int = 0
    start: int = 0

    @property
    def end_of_day(self) -> int:
        return (self.now // DAY + 1) * DAY


class TimePassed(Fact, tag="time_passed"):
    """The campaign's clock moves on."""

    minutes: int

    def apply(self, state: State) -> State:
        return state.change(Clock, now=state[Clock].now + self.minutes)


class DayBroke(Fact, tag="day_broke"):
    """The campaign begins. One from the first release has no such fact, and began at midnight."""

    minutes: int = WATCH

    def apply(self, state: State) -> State:
        return state.change(Clock, now=self.minutes, start=self.minutes)


class PassTime(GameCommand, tag="pass_time"):
    """Move the campaign clock on."""

    gm_only = True

    minutes: Annotated[int, Meta(ge=1, le=366 * DAY)]

    def run(self, play: Play) -> None:
        play.record(TimePassed(self.minutes))
