"""What a teller is given, and where it registers."""

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import NamedTuple

from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State
from coinbowl.views.secrets import sees_secrets


class Scene(NamedTuple):
    """The states on either side of the whole step, and who is listening."""

    before: State
    after: State
    gm: bool  # they hold the GM's key, and so are told what the GM must play out

    @property
    def secrets(self) -> bool:
        return sees_secrets(self.after, self.gm)

    def name(self, character: int) -> str:
        return name_of(self.after, character)


class OfABeast(str):
    """A line of a recap that tells of a beast, and so is given pride of place."""


Teller = Callable[[Fact, Scene], str | None]
"""Gives a fact's sentence, or None for one that says nothing by itself."""

Ending = Callable[[Scene], list[str]]
"""Tells what follows from a step and is no fact of it, such as an effect that has run out."""

Recapper = Callable[[Sequence[Fact], State], Iterable[str]]
"""Sums up one system's part in an evening, from all its facts and its last state, with no secret."""

_RECAPPERS: list[Recapper] = []
_TELLERS: dict[str, Teller] = {}
_ENDINGS: list[Ending] = []


def tells(*modules: ModuleType) -> Callable[[Teller], Teller]:
    """Make a function the teller of the facts that these modules of the rules define."""

    def register(teller: Teller) -> Teller:
        _TELLERS.update({module.__name__: teller for module in modules})
        return teller

    return register


def afterwards(ending: Ending) -> Ending:
    _ENDINGS.append(ending)
    return ending


def recaps(recapper: Recapper) -> Recapper:
    _RECAPPERS.append(recapper)
    return recapper


def highlights(facts: Sequence[Fact], state: State) -> list[str]:
    return [line for recapper in _RECAPPERS for line in recapper(facts, state)]


def check_tellers(kinds: Iterable[type[Fact]]) -> None:
    """Better no start than a table whose every page fails once such a fact is stored."""
    for kind in kinds:
        if kind.__module__ not in _TELLERS:
            raise TypeError(f"{kind.__name__} has no sentence: no `tells` names {kind.__module__}.")


def tell(facts: Iterable[Fact], scene: Scene) -> tuple[str, ...]:
    told = [_TELLERS[type(fact).__module__](fact, scene) for fact in facts]
    return (*filter(None, told), *(sentence for ending in _ENDINGS for sentence in ending(scene)))
