"""What the table learns from what players say, and how that is taken back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from coinbowl.dish.following import disowned_in, results_in
from coinbowl.dish.kit import Kit
from coinbowl.dish.memory import Memory
from coinbowl.dish.mount import Face
from coinbowl.dish.throws import ThrownCoin, ThrownDie
from coinbowl.dish.verdicts import Verdict
from coinbowl.rules.claims import CoinForgotten, CoinRenamed, CoinTaught, claims
from coinbowl.rules.happenings import Happening
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import State
from coinbowl.storage.history import Past
from coinbowl_vision import Contradiction, Disc, Lesson, Origin, VisionError
from coinbowl_vision.floor import DieKind


@dataclass(frozen=True)
class Answer:
    """What a person says that some discs show, as the camera sees them."""

    examples: Sequence[tuple[Disc, Face]]
    kind: str | None
    lesson: str
    origin: Origin
    view: str = ""  # the mount that it rests on


@dataclass(frozen=True)
class Quarrel:
    """An answer that contradicts what is known. Until someone settles it, that kind gives no result."""

    answer: Answer
    disc: Disc
    face: Face
    known: Contradiction


class Lessons:
    def __init__(self, campaign: str, kit: Kit) -> None:
        self._campaign, self._kit = campaign, kit
        self._purse, self._mounting, self._feed = kit.purse, kit.mounting, kit.feed
        self.quarrel: Quarrel | None = None

    def doubted(self, coin: ThrownCoin) -> ThrownCoin:
        quarrelled = self.quarrel and self.quarrel.known.kind == coin.landing.coin.kind
        return replace(coin, result=None) if quarrelled else coin

    def teach(self, answer: Answer) -> list[Lesson]:
        """Nothing is learnt if it starts a quarrel. A second answer like the first settles one."""
        old, new = self.quarrel, self._quarrel(answer)
        if new and not (old and old.known.kind == new.known.kind):
            self.quarrel = new
            self._feed.add(Happening("asked", "That is not what I had learnt of this coin. Which is right?"))
            return []
        lessons = self._learn(answer, overruling=new)
        if old and old.known.kind in (lesson.kind for lesson in lessons):
            self.quarrel = None
        return lessons

    def settle(self, *, answer_is_right: bool) -> None:
        if self.quarrel is None:
            raise Refused("That question is closed: someone else got there first.")
        if answer_is_right:
            self._learn(self.quarrel.answer, overruling=self.quarrel)
        self.quarrel = None

    def teach_coin(self, coin: ThrownCoin, up: Face, lesson: str, kind: str | None = None) -> str | None:
        """In place of what this lesson taught before. Gives the kind that it joined, if any."""
        own = self._kind_only_of(lesson)  # which somebody may have named or claimed since
        self.unlearn(lesson)
        seen = self._mounting.seen(up)
        if seen and not (coin.landing.doubt or coin.named) and (kind or coin.result != up):
            answer = Answer(
                [(coin.landing.coin.disc, seen)], kind or own, lesson, "play", self._mounting.mount or ""
            )
            for taught in self.teach(answer):
                if taught.warning:
                    self._feed.say(taught.warning)
                return taught.kind
        return None

    def teach_die(self, die: ThrownDie, kind: DieKind, up: int) -> None:
        self.unlearn(lesson := self.tag_of(die))
        if die.guessed or (die.die.kind, die.result) != (kind, up):
            try:
                self._mounting.teach_die(die.die, kind, up, lesson)
            except VisionError as error:  # the answer stands; only its lesson is lost
                self._feed.say(str(error))

    def unlearn(self, lesson: str) -> None:
        self._purse.unlearn(lesson)
        if self.quarrel and self.quarrel.answer.lesson == lesson:
            self.quarrel = None

    def take_back(self, lesson: str) -> None:
        """A kind that somebody has claimed since keeps its only look, or the claim would be on nothing."""
        if self._kind_only_of(lesson) not in self._purse.knowledge().claimed:
            self.unlearn(lesson)

    def tag(self, flip: int) -> str:
        # A flip's id outlives the step that settled it, so a correction finds the look as well as an undo.
        return f"{self._campaign}/{flip}"

    def tag_of(self, thing: ThrownCoin | ThrownDie) -> str:
        return f"{self._campaign}/landing {thing.id}"

    def follow_claims(self, state: State) -> None:
        self._purse.set_claimed(claim.coin for claim in claims(state))

    def stepped(self, past: Past, memory: Memory) -> Memory:
        """Gives the memory, with the kind that each coin was learnt as."""
        try:
            for flip in disowned_in(past):
                self.take_back(self.tag(flip))
            for flip, result in results_in(past):
                verdict = memory.coin_of(flip)
                if verdict and verdict.coin and verdict.teaches:
                    kind = self.teach_coin(verdict.coin, result, self.tag(flip), _kind_named(past, verdict))
                    memory = memory.with_verdicts([replace(verdict, learnt_as=kind)])
                else:
                    self.take_back(self.tag(flip))
        except VisionError as error:  # the step stands; only its lesson is lost
            self._feed.say(str(error))
        return memory

    def undoing(self, past: Past, memory: Memory) -> None:
        for verdict in memory.verdicts:
            if verdict.step == past.step.id and isinstance(verdict.thing, ThrownDie):
                self.unlearn(self.tag_of(verdict.thing))
        for flip in {*dict(results_in(past)), *disowned_in(past)}:
            self._teach_as_before(flip, past, memory)
        for fact in past.step.record.facts:
            if isinstance(fact, CoinTaught | CoinForgotten):
                self.unlearn(fact.lesson)
            elif isinstance(fact, CoinRenamed) and any(
                k.name == fact.name for k in self._purse.kinds(quick=True)
            ):
                self._purse.rename(fact.name, fact.coin)

    def _teach_as_before(self, flip: int, past: Past, memory: Memory) -> None:
        """A correction replaced what the first answer had taught, so its undo teaches that again."""
        before = (v.undone() for v in memory.verdicts if v.step == past.step.id)
        taught = next((v for v in before if v.flip == flip and v.learnt_as), None)
        if taught and taught.coin and isinstance(taught.said, str):
            kind = next((look.kind for look in self._purse.looks() if look.kind == taught.learnt_as), None)
            with suppress(VisionError):  # the undo stands; only its lesson is lost
                self.teach_coin(taught.coin, taught.said, self.tag(flip), kind)
        elif flip in dict(results_in(past)):
            self.unlearn(self.tag(flip))

    def _kind_only_of(self, lesson: str) -> str | None:
        """The kind that has no look but this lesson's."""
        looks = self._purse.looks()
        others = {look.kind for look in looks if look.lesson != lesson}
        return next((look.kind for look in looks if look.kind not in others), None)

    def _quarrel(self, answer: Answer) -> Quarrel | None:
        """Another kind may have the same design as its other face, so only this kind's own looks count."""
        for disc, face in answer.examples:
            known = self._purse.contradiction(disc, face, answer.kind)
            if known and known.face != face and answer.kind in (None, known.kind):
                return Quarrel(answer, disc, face, known)
        return None

    def _learn(self, answer: Answer, overruling: Quarrel | None) -> list[Lesson]:
        with self._purse.together():
            if overruling:
                self._purse.overrule(
                    overruling.known.kind, overruling.disc, overruling.face, lesson=answer.lesson
                )
            return self._purse.teach_all(
                answer.examples,
                kind=answer.kind,
                lesson=answer.lesson,
                view=answer.view,
                origin=answer.origin,
            )


def _kind_named(past: Past, verdict: Verdict) -> str | None:
    """Of the kinds that a coin could have been, the one that a player has just chosen."""
    coin = verdict.coin and verdict.coin.landing.coin
    chosen = (answer.reply for answer in past.step.record.answers if answer.question.key == "whose_shot")
    kind = next(chosen, None)
    return str(kind) if coin and coin.rivals and kind in (coin.kind, *coin.rivals) else None
