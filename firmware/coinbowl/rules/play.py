"""One run of a rule: it reads the state, asks what it needs, and records facts."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Annotated, ClassVar, cast

from msgspec import Meta

from coinbowl.rules.questions import Answer, Option, Question, Reply
from coinbowl.rules.state import Fact, P, State, Value

Source = Callable[[Question, State], Reply | None]
"""Answers a question at once, or gives None to leave it to the players."""


class Command(Value, tag_field="type", kw_only=True, omit_defaults=True):
    """What someone wants of the table."""

    gm_only: ClassVar[bool] = False

    id: Annotated[str, Meta(max_length=100, description="A repeated id is carried out once.")] | None = None


class GameCommand(Command):
    """A command that the rules carry out."""

    binding: ClassVar[bool] = False  # it plays out what has been rolled, so no player may cancel it

    @property
    def subject(self) -> Hashable:
        """A command that is waiting gives way to a later one on the same subject, if it has one."""
        return None

    def run(self, play: "Play") -> None:
        """The rule. It may be run again from the top, so it does nothing except through `play`."""
        raise NotImplementedError


class Pending(Value):
    """A command that has got as far as a question that nobody has answered."""

    command: GameCommand
    answers: tuple[Answer, ...]
    question: Question


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


_FOLLOW_UPS: list[Callable[["Play"], None]] = []


def follows_up(rule: Callable[["Play"], None]) -> Callable[["Play"], None]:
    """Run a rule at the end of every step, so that a system can keep up with what another has done."""
    _FOLLOW_UPS.append(rule)
    return rule


class Play:
    """What a rule is given: the state, the means to ask, and the means to record."""

    def __init__(
        self,
        state: State,
        source: Source,
        stored: Iterable[Answer] | None = None,
        asking: Question | None = None,
    ) -> None:
        """A rule that is run again is given its `stored` answers, and the question that it was `asking`."""
        self.state = state
        self.facts: list[Fact] = []
        self.answers: list[Answer] = []
        self.pending: list[Pending] = []
        self.resumed = stored is not None
        self._stored = list(stored or ())
        self._asking = asking
        self._source = source

    def __getitem__(self, kind: type[P]) -> P:
        return self.state[kind]

    def record(self, *facts: Fact) -> None:
        for fact in facts:
            self.state = fact.apply(self.state)
            self.facts.append(fact)

    def run(self, command: GameCommand) -> None:
        """Run `command` as a whole step."""
        self.then(command)
        self.follow_up()

    def follow_up(self) -> None:
        for rule in _FOLLOW_UPS if self.facts else ():
            rule(self)

    def then(self, command: GameCommand) -> None:
        """Run `command` as part of this step. If it must wait, it does so alone, and the step stands."""
        state, facts, answers, pending = self.state, len(self.facts), len(self.answers), len(self.pending)
        stored = list(self._stored)
        try:
            command.run(self)
        except _Unanswered as stop:
            if stored and not any(one.question.same_as(stored[0].question) for one in self.answers[answers:]):
                self._stored = stored  # they answer what the rule goes on to ask
            self.pending[pending:] = [Pending(command, tuple(self.answers[answers:]), stop.question)]
            self.state = state
            del self.facts[facts:], self.answers[answers:]

    def roll(self, key: str, prompt: str, *dice: int, by: int | None = None) -> tuple[int, ...]:
        return cast(tuple[int, ...], self._ask(Question("roll", key, prompt, by, dice=dice)))

    def die(self, key: str, prompt: str, sides: int, *, by: int | None = None) -> int:
        return self.roll(key, prompt, sides, by=by)[0]

    def hidden_die(self, key: str, prompt: str, sides: int) -> int:
        """A die that the table always rolls itself, and shows to the GM alone."""
        question = Question("roll", key, prompt, dice=(sides,), hidden=True)
        return cast(tuple[int, ...], self._ask(question))[0]

    def choose(
        self,
        key: str,
        prompt: str,
        options: Sequence[Option],
        *,
        default: str | None = None,
        by: int | None = None,
    ) -> str:
        """A lone option is taken without asking, unless the others went while the question was open."""
        question = Question("choice", key, prompt, by, (), tuple(options), default=default)
        if len(options) == 1 and not self.was_asking(key) and not self._is_stored(question):
            return options[0].value
        return cast(str, self._ask(question))

    def confirm(self, key: str, prompt: str, yes: str, no: str, *, by: int | None = None) -> bool:
        return self.choose(key, prompt, [Option("yes", yes), Option("no", no)], by=by) == "yes"

    def amount(self, key: str, prompt: str, low: int, high: int, *, default: int, by: int | None) -> int:
        return cast(int, self._ask(Question("amount", key, prompt, by, low=low, high=high, default=default)))

    def was_asking(self, key: str) -> bool:
        """Whether the rule has come back to the question that it left open."""
        return not self._stored and self._asking is not None and self._asking.key == key

    def _is_stored(self, question: Question) -> bool:
        return bool(self._stored) and self._stored[0].question.same_as(question)

    def _ask(self, question: Question) -> Reply:
        reply = self._stored.pop(0).reply if self._is_stored(question) else self._ask_anew(question)
        self.answers.append(Answer(question, reply))
        return reply

    def _ask_anew(self, question: Question) -> Reply:
        if self._stored:
            question = question.keeping(self._stored[0].question, self._stored[0].reply)
        elif self._asking:
            question = question.keeping(self._asking, self._asking.have)
        self._stored, self._asking = [], None
        if question.have and all(question.have):
            return question.have
        if (reply := self._source(question, self.state)) is None:
            raise _Unanswered(question)
        if question.have and isinstance(reply, tuple):
            return tuple(kept or face for kept, face in zip(question.have, reply, strict=True))
        return reply
