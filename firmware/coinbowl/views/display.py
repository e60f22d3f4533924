"""The screen that the whole table looks up at."""

from coinbowl.rules.happenings import Happening, cue_of
from coinbowl.rules.quiver.shots import ShotFired
from coinbowl.rules.state import Value
from coinbowl.rules.system import System
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.chores import ChoreView, Likeness, chore_view
from coinbowl.views.quiver.archers import Archer, LastCoin, archers_of, last_coin, shots_of
from coinbowl.views.rolls import RollView, came_with_a_coin, roll_in_the_tray, rolls
from coinbowl.views.showing import in_play

ROLLS_SHOWN = 8
_FLIPS = ("kept", "lost", "spent")
_MARKS = {
    "last": "Last arrow",
    "run": "A run of tails",
    "empty": "The bowl is empty",
    "spare": "One last shot",
}


class Moment(Value):
    """A flip, a natural 20 or 1, a perk or a kill, shown large for a few seconds."""

    id: int
    who: str
    headline: str
    badge: str = ""
    likeness: Likeness | None = None
    roll: RollView | None = None


class Display(Value):
    """The stage has the first there is of the chore, the panel, and the last roll and coin."""

    archers: tuple[Archer, ...]
    moment: Moment | None
    chore: ChoreView | None
    panel: str | None  # the tab of the system that is being played
    panel_view: object
    roll: RollView | None
    last_coin: LastCoin | None
    rolls: tuple[RollView, ...]  # this evening's others, newest first


def display(snapshot: Snapshot, role: Role) -> Display:
    coin, roll = last_coin(snapshot, role, shots_of(snapshot.state, 1)), roll_in_the_tray(snapshot, role)
    system = _last_played(snapshot)
    shown = in_play(snapshot.state)[system] if system else None
    # A roll takes the stage from a system, unless that is in the middle of something.
    tab = system.tab if system and shown and (not roll or any(shown.left_open(snapshot.state))) else None
    on_stage = None if tab else roll
    return Display(
        archers_of(snapshot),
        _moment(snapshot.latest, coin, roll, every_roll=tab is not None),
        chore_view(snapshot),
        tab.page if tab else None,
        shown.view(snapshot, "guest") if shown and tab else None,
        on_stage,
        coin if not on_stage or came_with_a_coin(snapshot) else None,
        rolls(snapshot, role, ROLLS_SHOWN)[1 if on_stage else 0 :],
    )


def _last_played(snapshot: Snapshot) -> System | None:
    """None since a fight's shot, which is for the tray to show."""
    systems = {system.name: system for system in in_play(snapshot.state)}
    for past in reversed(snapshot.recent):
        facts = [fact for fact in past.step.record.facts if not fact.bookkeeping]
        if any(isinstance(fact, ShotFired) and not fact.at_animal for fact in facts):
            return None
        for fact in facts:
            if system := systems.get(type(fact).__module__.split(".")[2]):
                return system
    return None


def _moment(
    latest: tuple[Happening, ...], coin: LastCoin | None, roll: RollView | None, *, every_roll: bool
) -> Moment | None:
    """A natural 20 or 1 outranks the coin that was thrown with it."""
    called = next((news for news in reversed(latest) if news.kind == "rolled"), None)
    if roll and called and called.mark != "mended":
        natural = max((die.natural for die in roll.dice if die.natural), default=None)
        if natural or every_roll:
            return Moment(called.id, "", f"Natural {natural}" if natural else roll.headline, roll=roll)
    for place, news in reversed(list(enumerate(latest))):
        who, headline = news.character or "", cue_of(news.kind).headline
        if news.kind in ("undone", "withdrawn"):
            return None
        if news.kind in _FLIPS:
            marks = (news.mark or "", *(after.kind for after in latest[place + 1 : place + 2]))
            badge = next((_MARKS[mark] for mark in marks if mark in _MARKS), "")
            return Moment(news.id, who, headline, badge, coin.likeness if coin else None)
        if headline:
            return Moment(news.id, who, headline, news.say)
    return None
