"""What the live picture calls each thing."""

from coinbowl.dish.chores import Counting, Teaching
from coinbowl.dish.mount import through
from coinbowl.dish.tipping import Tipping
from coinbowl.runtime.snapshot import Snapshot
from coinbowl_vision import Coin, Die
from coinbowl_vision.dice.kinds import usually_up


def label(snapshot: Snapshot, thing: Coin | Die) -> str:
    """What is up. While coins are being learnt or counted, no face is expected of them."""
    mount = snapshot.settings.mount
    if isinstance(thing, Die):
        up = usually_up(thing) if mount == "below" else thing.face
        return f"{thing.kind or 'die'}: {'unsure' if up is None else up}" if mount else thing.kind or "die"
    if isinstance(snapshot.chore, Tipping):
        return "counted"
    if isinstance(snapshot.chore, Teaching | Counting) or mount is None:
        return "coin"
    return through(mount, thing.face) if thing.face else "unsure"
