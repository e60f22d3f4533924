"""Snapshots in, frozen views out, for a guest, a player or the GM. Every secret is kept here."""

from coinbowl.dish.free_rolls import FreeRoll as FreeRoll
from coinbowl.runtime.snapshot import Snapshot as Snapshot
from coinbowl.storage.history import Past as Past
from coinbowl.storage.journal import Peek as Peek
from coinbowl.storage.keys import Role as Role
