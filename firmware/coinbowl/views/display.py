"""The screen that the whole table looks up at."""

from coinbowl.rules.happenings import Happening, cue_of
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.chores import Likeness
from coinbowl.views.quiver.archers import Archer, LastCoin, archers_of, last_coin, shots_of
from coinbowl.views.showing import in_play

_FLIPS = ("kept", "lost", "spent")
_MARKS = {
    "last": "Last arrow",
    "run": "A run of tails",
    "empty": "The bowl is empty",
    "spare": "One last shot",
}


class Moment(Value):
    """A flip, a perk or a kill, shown large for a few seconds."""

    id: int
    who: str
    colour: str
    headline: str
    badge: str = ""
    likeness: Likeness | None = None


class Display(Value):
    archers: tuple[Archer, ...]
    last_coin: LastCoin | None
    moment: Moment | None
    panel: str | None  # the tab of the system that was last played
    panel_view: object


def display(snapshot: Snapshot, role: Role) -> Display:
    archers, coin = archers_of(snapshot), last_coin(snapshot, role, shots_of(snapshot.state, 1))
    systems = {system.name: (system, shown) for system, shown in in_play(snapshot.state).items()}
    facts = (fact for past in reversed(snapshot.recent) for fact in past.step.record.facts)
    played = (type(fact).__module__.split(".")[2] for fact in facts if not fact.bookkeeping)
    last = next((name for name in played if name in systems), None if archers else next(iter(systems), None))
    system, shown = systems.get(last or "", (None, None))
    return Display(
        archers,
        coin,
        _moment(snapshot.latest, archers, coin),
        system.tab.page if system and system.tab else None,
        shown and shown.view(snapshot, "guest"),
    )


def _moment(
    latest: tuple[Happening, ...], archers: tuple[Archer, ...], coin: LastCoin | None
) -> Moment | None:
    for place, news in reversed(list(enumerate(latest))):
        who, headline = news.character or "", cue_of(news.kind).headline
        colour = next((archer.colour for archer in archers if archer.name == who), "white")
        if news.kind in ("undone", "withdrawn"):
            return None
        if news.kind in _FLIPS:
            marks = (news.mark or "", *(after.kind for after in latest[place + 1 : place + 2]))
            badge = next((_MARKS[mark] for mark in marks if mark in _MARKS), "")
            return Moment(news.id, who, colour, headline, badge, coin.likeness if coin else None)
        if headline:
            return Moment(news.id, who, colour, headline, news.say)
    return None
