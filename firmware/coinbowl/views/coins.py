"""What the table has learnt of coins and dice, where each look came from, and whose each coin is."""

from collections.abc import Sequence
from datetime import datetime

from coinbowl.dish.looks import PUT_BACK
from coinbowl.dish.mount import Face
from coinbowl.rules.claims import claims
from coinbowl.rules.quiver.bowl import Quivers, archers, whose
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.chores import ChoreView, chore_view
from coinbowl_vision import Kind, Origin, is_unnamed
from coinbowl_vision.coins.looks import DieLook, Look
from coinbowl_vision.coins.pockets import Oddity
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.dice.learnt import disputed

MOST_HOMES = 12  # other kinds that a look's menu offers, or a full purse's page would take megabytes
ORIGINS: dict[Origin, str] = {
    "tipped": "Tipped in",
    "lesson": "From a lesson",
    "play": "An answer in play",
    "photo": "From a photo",
    "import": "Imported",
}
ODDITIES: dict[Oddity, str] = {
    "other face": "It looks like the other face.",
    "unlike": "It is unlike the others.",
    "poor": "It is a poor picture.",
}


class LookShown(Value):
    id: str
    face: Face | int
    whence: str
    odd: str = ""


class KindShown(Value):
    """A taught coin with all its looks, newest first."""

    kind: Kind
    looks: tuple[LookShown, ...]
    owner: str | None
    unnamed: bool
    disputed: bool  # some look shows the same picture as one of the other face
    others: tuple[str, ...]  # the kinds that a look may be moved to
    halves: tuple[str, ...]  # if it has one face only: the kinds that have only the other


class LastChange(Value):
    """The last change to a look, which can be put back."""

    words: str
    is_newest: bool  # no step of the game has come since


class Coins(Value):
    kinds: tuple[KindShown, ...]
    dice: dict[str, tuple[LookShown, ...]]  # by kind
    numbers: dict[str, range]
    chore: ChoreView | None
    camera: bool
    quivers: tuple[tuple[str, str, str], ...]  # that a coin may be claimed for: archer, ammunition, words
    last_change: LastChange | None


def coins(snapshot: Snapshot, role: Role) -> Coins:
    state = snapshot.state
    quivers = tuple(
        (archer.name, kind.name, whose(state, archer.id, kind.id))
        for archer in archers(state)
        for kind in state[Quivers][archer.id].kinds
    )
    owners = {claim.coin: whose(state, claim.character, claim.ammunition) for claim in claims(state)}
    newest_first = dict.fromkeys(look.kind for look in reversed(snapshot.looks))
    homes = sorted(newest_first, key=lambda name: name not in owners)
    kinds = tuple(_kind(snapshot, kind, owners.get(kind.name), homes) for kind in snapshot.kinds)
    odd = dict.fromkeys(disputed(snapshot.die_looks), "It looks like a face that was given another number.")
    dice = {
        str(kind): tuple(
            LookShown(look.id, look.face, _whence(look), odd.get(look, "")) for look in reversed(own)
        )
        for kind in NUMBERS
        if (own := [look for look in snapshot.die_looks if look.kind == kind])
    }
    numbers = {str(kind): faces for kind, faces in NUMBERS.items()}
    camera = snapshot.camera is not None
    return Coins(kinds, dice, numbers, chore_view(snapshot), camera, quivers, _last_change(snapshot))


def _last_change(snapshot: Snapshot) -> LastChange | None:
    """It is offered for as long as the feed tells of it."""
    told = next((news.data for news in reversed(snapshot.latest) if PUT_BACK in news.data), None)
    return (
        LastChange(told[PUT_BACK], told["version"] == snapshot.version) if told and told[PUT_BACK] else None
    )


def look_picture(snapshot: Snapshot, look_id: str) -> bytes | None:
    looks: list[Look | DieLook] = [*snapshot.looks, *snapshot.die_looks]
    return next((look.picture for look in looks if look.id == look_id), None)


def _kind(snapshot: Snapshot, kind: Kind, owner: str | None, homes: Sequence[str]) -> KindShown:
    own = [look for look in reversed(snapshot.looks) if look.kind == kind.name]
    odd = {look: snapshot.odd_looks[look] for look in own if look in snapshot.odd_looks}
    halves = (
        other.name
        for other in snapshot.kinds
        if (not kind.heads and not other.tails) or (not kind.tails and not other.heads)
    )
    return KindShown(
        kind,
        tuple(
            LookShown(one.id, one.face, _whence(one), ODDITIES[odd[one]] if one in odd else "") for one in own
        ),
        owner,
        unnamed=is_unnamed(kind.name),
        disputed="other face" in odd.values(),
        others=tuple(name for name in homes if name != kind.name)[:MOST_HOMES],
        halves=tuple(halves)[:MOST_HOMES],
    )


def _whence(look: Look | DieLook) -> str:
    if not look.when:
        return ORIGINS[look.origin]
    when = datetime.fromtimestamp(look.when)
    return f"{ORIGINS[look.origin]}, {when.day} {when:%b, %H:%M}"
