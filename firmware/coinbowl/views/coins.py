"""The taught coins, their pictures, and the chore that has the floor."""

from typing import Literal

from coinbowl.dish.chores import Counting, Teaching, Testing
from coinbowl.dish.mount import Face
from coinbowl.dish.tipping import Tipping
from coinbowl.rules.quiver.bowl import Quivers, archers, whose
from coinbowl.rules.quiver.claims import claims
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl_vision import Kind, Landing


class Likeness(Value):
    """A picture to stand beside a result, and agree with it: the coin itself, a taught one, or neither."""

    result: Face | None
    coin: int | None = None
    kind: str | None = None


class ChoreView(Value):
    """What a chore asks for now."""

    stage: Literal["test", "heads", "tails", "learnt", "count", "tip"]
    camera: bool
    on_floor: int
    name: str = ""  # of the coin that is taught, or the archer whose bowl is counted
    landed: bool = False
    likeness: Likeness = Likeness(None)
    piles: tuple[tuple[int, int], ...] = ()  # one coin of each, and how many it has
    kind: Kind | None = None
    warning: str | None = None
    counted: int = 0
    bowl: int = 0


class Coins(Value):
    kinds: tuple[Kind, ...]
    chore: ChoreView | None
    camera: bool
    owners: dict[str, str]  # by coin
    quivers: tuple[tuple[str, str, str], ...]  # that a coin may be claimed for: archer, ammunition, words


def coins(snapshot: Snapshot, role: Role) -> Coins:
    state = snapshot.state
    quivers = tuple(
        (archer.name, kind.name, whose(state, archer.id, kind.id))
        for archer in archers(state)
        for kind in state[Quivers][archer.id].kinds
    )
    owners = {claim.coin: whose(state, claim.character, claim.ammunition) for claim in claims(state)}
    return Coins(snapshot.kinds, chore_view(snapshot), snapshot.camera is not None, owners, quivers)


def likeness(
    snapshot: Snapshot, result: Face | None, coin: int, kind: str | None, read: Face | None
) -> Likeness:
    """A camera below sees the other face, and a corrected reading may have been right after all."""
    if result is None or (snapshot.settings.mount == "above" and read in (None, result)):
        return Likeness(result, coin=coin)
    taught = any(known.name == kind and getattr(known, result) for known in snapshot.kinds)
    return Likeness(result, kind=kind if taught else None)


def chore_view(snapshot: Snapshot) -> ChoreView | None:
    camera, state = snapshot.camera, snapshot.state
    view = ChoreView("test", camera is not None and not camera.fault, camera.coins if camera else 0)
    match snapshot.chore:
        case Testing(landing=None, result=result):
            return view.but(landed=result is not None, likeness=Likeness(result))
        case Testing(landing=Landing(coin=coin), result=result):
            return view.but(landed=True, likeness=likeness(snapshot, result, coin.id, coin.kind, None))
        case Teaching(name=name, heads=heads, lesson=""):
            return view.but(stage="tails" if heads else "heads", name=name)
        case Teaching(name=name, warning=warning):
            kind = next((kind for kind in snapshot.kinds if kind.name == name), None)
            return view.but(stage="learnt", name=name, kind=kind, warning=warning)
        case Tipping(character=archer, piles=piles) as tipping:
            rival = tipping.rival(state)
            return view.but(
                stage="tip",
                name=name_of(state, archer),
                counted=tipping.counted,
                piles=tuple((pile[0].id, len(pile)) for pile in piles),
                warning=rival
                and f"These look like {name_of(state, rival.character)}’s. Others would be surer.",
            )
        case Counting(character=archer, counted=counted):
            bowl = state[Quivers][archer].bowl
            return view.but(stage="count", name=name_of(state, archer), counted=len(counted), bowl=bowl)
    return None


def last_coin_picture(snapshot: Snapshot) -> bytes | None:
    if isinstance(snapshot.chore, Testing) and snapshot.chore.landing:
        return snapshot.chore.landing.coin.disc.jpeg()
    return snapshot.last_landing.disc.jpeg() if snapshot.last_landing else None


def tipped_picture(snapshot: Snapshot, coin: int) -> bytes | None:
    samples = snapshot.chore.samples if isinstance(snapshot.chore, Tipping) else ()
    return next((sample.disc.jpeg() for sample in samples if sample.id == coin), None)


def die_picture(snapshot: Snapshot, question: int, die: int) -> bytes | None:
    slots = next((tray.slots for tray in snapshot.trays if tray.question == question), ())
    return slots[die].picture if die < len(slots) else None
