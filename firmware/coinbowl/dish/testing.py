"""What players say during a test flip, a check-up, or the flip that ends the set-up."""

from dataclasses import replace
from typing import Literal

from coinbowl.dish import commands
from coinbowl.dish.check_up import Score, Testing, Try, passed_over, score
from coinbowl.dish.chores import Proving
from coinbowl.dish.clerk import Clerk
from coinbowl.dish.lessons import Lessons
from coinbowl.dish.mount import Face, other_mount
from coinbowl.dish.throws import Thing, ThrownCoin, ThrownDie
from coinbowl.dish.verdicts import Verdict
from coinbowl.rules.happenings import Happening
from coinbowl.rules.questions import Refused
from coinbowl_vision import Said

JUST_NOW = 15.0  # seconds, in which something that was passed over may be the flip that was missed


class Tester:
    """Each method gives the chore as it then stands."""

    def __init__(self, clerk: Clerk, lessons: Lessons) -> None:
        self._clerk, self._kit, self._lessons = clerk, clerk.kit, lessons
        self.score: Score | None = None  # of the last check-up

    def name_face(self, testing: Testing, result: Face) -> Testing:
        """With no coin in view, it only shows how a face is given."""
        self._kit.feed.add(Happening(result, f"{result.capitalize()}."))
        last = testing.tries[-1] if testing.tries else None
        if last is None or last.thing is None:
            if last:
                self._kit.recorder.said(testing.missed_at, Said(result))
            return testing.with_last(Try(None, result))
        if isinstance(last.thing, ThrownCoin):
            self._lessons.teach_coin(last.thing, result, self._lessons.tag_of(last.thing))
        self._note(last.thing, result)
        return testing.with_last(replace(last, said=result))

    def mark(self, testing: Testing, command: commands.MarkTry) -> Testing:
        self._kit.feed.add(Happening("done"))
        if command.mark == "missed":
            self._kit.recorder.hold(self._clerk.now, "missed in a check-up")
            missed = Try(self._passed_over(testing))
            after = replace(testing.with_tries([missed]), missed_at=self._clerk.now)
            for happening in after.progress(since=testing):
                self._kit.feed.add(happening)
            return after
        if not testing.tries:
            raise Refused("Nothing has been thrown yet.")
        last = testing.tries[-1]
        if last.thing is None:
            self._kit.recorder.unsay(testing.missed_at)
        elif command.mark == "nothing":
            self._note(last.thing, "nothing")
        if last.thing is None or passed_over(last.thing):
            return replace(testing, tries=testing.tries[:-1])
        if isinstance(last.thing, ThrownCoin | ThrownDie):
            self._lessons.take_back(self._lessons.tag_of(last.thing))
        self._kit.recorder.hold(last.thing.at, "corrected in a check-up")
        return testing.with_last(replace(last, said=command.mark))

    def end(self, testing: Testing) -> None:
        if testing.is_check_up:
            self._kit.feed.add(Happening("done"))
        if testing.is_check_up and testing.tries:
            self.score = score(testing.tries, self._clerk.floor)
            self._kit.set_up.note_score(f"{self.score.tally} {self.score.cure}")
            self._kit.feed.say(f"{self.score.tally} {self.score.cure}")

    def confirm(self, proving: Proving, result: Face) -> Proving | None:
        if proving.coin is None:
            raise Refused("Flip one coin into the dish first.")
        if result != proving.coin.result:
            self._kit.feed.add(Happening("asked", "Then the set-up has a mistake: say which on the page."))
            return replace(proving, disputed=True)
        self._proved()
        return None

    def mend(self, proving: Proving, command: commands.MendSetUp) -> Proving | None:
        kit, kind = self._kit, proving.coin and proving.coin.landing.coin.kind
        if not (proving.disputed and kind):
            raise Refused("Say first which face is up.")
        if command.wrong == "neither":
            return replace(proving, disputed=False) if self._clerk.memory.held else Proving()
        if command.wrong == "mount":
            kit.set_up.say_mount(other_mount(kit.mounting.mount), moved=False)
        else:
            kit.purse.swap_faces(kind)
            memory, why = self._clerk.memory, "It was read before the faces were put right: flip it again."
            stale = [
                Verdict(thing, "passed", why, throw=throw.id)
                for throw in memory.held
                for thing in throw.things
            ]
            self._clerk.memory = memory.but(held=()).with_verdicts(stale)
        self._proved()
        return None

    def _note(self, thing: Thing, was: Face | Literal["nothing"]) -> None:
        """For Recent throws, and for a report."""
        self._clerk.note_said(thing, was)
        if verdict := self._clerk.memory.verdict(thing.id):
            self._clerk.keep(verdict.practised(was))

    def _proved(self) -> None:
        self._kit.set_up.prove("flip")
        self._kit.feed.add(Happening("claimed", "The table is ready. Take that coin back."))

    def _passed_over(self, testing: Testing) -> Thing | None:
        """The camera may have seen the missed flip, and taken it for something else."""
        tried = max((one.thing.id for one in testing.tries if one.thing), default=0)
        since = [
            v.thing
            for v in self._clerk.memory.verdicts
            if v.practice and v.id > tried and self._clerk.now - v.thing.at < JUST_NOW
        ]
        return next((thing for thing in reversed(since) if passed_over(thing)), None)
