"""The chore that has the floor, an answer that contradicts what is known, and their pictures."""

from typing import Literal

from coinbowl.dish.check_up import DICE, FLIPS, Testing, tally_of
from coinbowl.dish.chores import Counting, Proving, Teaching
from coinbowl.dish.mount import Face
from coinbowl.dish.throws import ThrownCoin, ThrownDie
from coinbowl.dish.tipping import Tipping
from coinbowl.rules.bowls import keeper
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl_vision import Kind


class Likeness(Value):
    """A picture to stand beside a result, and agree with it: the coin itself, a taught one, or neither."""

    result: Face | None
    coin: int | None = None  # the id of its verdict
    kind: str | None = None


class Called(Value):
    """The last die of a test flip or a check-up."""

    landing: int
    kind: str | None
    result: int | None


class ChoreView(Value):
    """What a chore asks for now."""

    stage: Literal["test", "check_up", "prove", "disputed", "heads", "tails", "learnt", "count", "tip"]
    camera: bool
    on_floor: int
    title: str = ""  # for a screen that shows no more of it
    name: str = ""  # of the coin that is taught, or the archer whose bowl is counted
    landed: bool = False
    likeness: Likeness = Likeness(None)
    die: Called | None = None
    marks: tuple[str, ...] = ()  # of each try of a check-up
    to_go: tuple[int, int] = (0, 0)  # its flips and its dice
    tally: str = ""
    piles: tuple[tuple[int, int], ...] = ()  # one coin of each, and how many it has
    kind: Kind | None = None
    warning: str | None = None
    counted: int = 0
    bowl: int = 0


class QuarrelView(Value):
    """The two pictures show the same face, and were given different names."""

    kind: str
    known: Face
    answer: Face
    lesson: str


def likeness(snapshot: Snapshot, result: Face | None, coin: ThrownCoin) -> Likeness:
    """A camera below sees the other face, and a corrected reading may have been right after all."""
    if result is None or (snapshot.settings.mount == "above" and coin.result in (None, result)):
        return Likeness(result, coin=coin.id)
    kind = coin.landing.coin.kind
    taught = any(known.name == kind and getattr(known, result) for known in snapshot.kinds)
    return Likeness(result, kind=kind if taught else None)


def chore_view(snapshot: Snapshot) -> ChoreView | None:
    camera, state = snapshot.camera, snapshot.state
    view = ChoreView("test", camera is not None and not camera.fault, camera.coins if camera else 0)
    match snapshot.chore:
        case Testing() as testing:
            return _testing(view, testing, snapshot)
        case Proving(coin=coin, disputed=disputed):
            shown = likeness(snapshot, coin.result, coin) if coin else Likeness(None)
            stage = "disputed" if disputed else "prove"
            return view.but(
                stage=stage, title="One flip to finish the set-up", landed=bool(coin), likeness=shown
            )
        case Teaching(name=name, heads=heads, lesson=""):
            return view.but(stage="tails" if heads else "heads", name=name, title=f"Teaching “{name}”")
        case Teaching(name=name, warning=warning):
            kind = next((kind for kind in snapshot.kinds if kind.name == name), None)
            return view.but(
                stage="learnt", name=name, kind=kind, warning=warning, title=f"The table knows “{name}”"
            )
        case Tipping(bowl=bowl, piles=piles) as tipping:
            name, rival = name_of(state, bowl.character), tipping.rival(state)
            return view.but(
                stage="tip",
                title=f"{name}, tip your coins into the dish",
                name=name,
                counted=tipping.counted,
                piles=tuple((pile[0].id, len(pile)) for pile in piles),
                warning=rival
                and f"These look like {name_of(state, rival.character)}’s. Others would be surer.",
            )
        case Counting(bowl=bowl, counted=counted) if keeper().has(state, bowl):
            name = name_of(state, bowl.character)
            return view.but(
                stage="count",
                title=f"Counting {name}’s {keeper().ammunition(state, bowl)}",
                name=name,
                counted=len(counted),
                bowl=keeper().count(state, bowl),
            )
    return None


def _testing(view: ChoreView, testing: Testing, snapshot: Snapshot) -> ChoreView:
    view = view.but(title="A test flip")
    if testing.is_check_up:
        view = view.but(
            stage="check_up",
            title="A check-up, outside the game",
            marks=tuple(one.mark for one in testing.tries),
            to_go=(max(0, FLIPS - testing.flips), max(0, DICE - testing.dice)),
            tally=tally_of(testing.tries),
        )
    if not testing.tries:
        return view
    thing, said = testing.tries[-1].thing, testing.tries[-1].said
    face: Face | None = "heads" if said == "heads" else "tails" if said == "tails" else None
    if isinstance(thing, ThrownDie):
        return view.but(die=Called(thing.id, thing.die.kind, thing.result))
    if isinstance(thing, ThrownCoin):
        return view.but(landed=True, likeness=likeness(snapshot, face or thing.result, thing))
    return view.but(landed=face is not None, likeness=Likeness(face))


def quarrel_view(snapshot: Snapshot) -> QuarrelView | None:
    if (quarrel := snapshot.quarrel) is None:
        return None
    return QuarrelView(quarrel.known.kind, quarrel.known.face, quarrel.face, quarrel.answer.lesson)


def quarrel_picture(snapshot: Snapshot, which: str) -> bytes | None:
    if (quarrel := snapshot.quarrel) is None:
        return None
    return quarrel.known.picture if which == "known" else quarrel.disc.jpeg()


def tipped_picture(snapshot: Snapshot, coin: int) -> bytes | None:
    samples = snapshot.chore.samples if isinstance(snapshot.chore, Tipping) else ()
    return next((sample.disc.jpeg() for sample in samples if sample.id == coin), None)
