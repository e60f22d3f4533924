"""What a game system says about itself, once, as `SYSTEM` in its folder's `__init__.py`."""

from dataclasses import dataclass

from coinbowl.rules.state import Value


@dataclass(frozen=True)
class Tab:
    """A system's page on the phone. `page` names its address and its template."""

    page: str
    title: str
    icon: str  # an SVG path, to be stroked in a square of 24


@dataclass(frozen=True)
class Preset:
    """An answer to “What do you play?”: the house rules that it sets. Any system that it omits goes off."""

    title: str
    hint: str
    rules: tuple[tuple[str, bool | int | str], ...]


@dataclass(frozen=True)
class System:
    """A game that a campaign may turn on. The forms, the tabs and the API's schema are made from these."""

    name: str  # of its switch in the house rules, and of its folders
    title: str
    hint: str  # one line, beside its switch
    about: str  # two lines, at the top of its tab: what it is, and how a turn goes
    credit: str
    place: int = 100  # among the others, lowest first
    on_at_first: bool = False
    rules: type[Value] = Value  # its house rules
    sheet: type[Value] = Value  # its fields on each character's sheet
    tab: Tab | None = None
    presets: tuple[Preset, ...] = ()
