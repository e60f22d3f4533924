"""What a system shows of itself, as `SHOWN` in its `page` module."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from msgspec import field as blank

from coinbowl.rules.house import HouseRules
from coinbowl.rules.state import State, Value
from coinbowl.rules.system import System
from coinbowl.rules.systems import SYSTEMS
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role

View = Callable[[Snapshot, Role], object]


@dataclass(frozen=True)
class Page:
    """One page of the phone. Its template has its name, and is given what `view` gives."""

    title: str
    view: View = lambda snapshot, role: None
    needs: Role = "player"
    hint: str = ""  # under its link in a menu
    shared: bool = False  # the whole table sees it, so it holds no secret, whatever its key
    system: System | None = None  # it is closed while this system is off


class Offer(Value):
    """A button on the first screen."""

    label: str
    command: str
    fields: dict[str, int] = blank(default_factory=dict)
    reason: str = ""
    then: str | None = None  # the page to go on to
    confirm: str | None = None  # asked first, if something would be lost


@dataclass(frozen=True)
class Shown:
    """The view of a system's tab, and what it adds to the pages that all systems share."""

    view: View
    gm_pages: Mapping[str, Page] = field(default_factory=dict)
    offers: Callable[[State], Iterable[Offer]] = lambda state: ()
    left_open: Callable[[State], Iterable[Offer]] = lambda state: ()  # to close, when a group comes back


@cache
def shown_by() -> dict[System, Shown]:
    return {s: import_module(f"{__package__}.{s.name}.page").SHOWN for s in SYSTEMS if s.tab}


def in_play(state: State) -> dict[System, Shown]:
    return {system: shown for system, shown in shown_by().items() if state[HouseRules].plays(system.name)}
