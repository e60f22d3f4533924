"""Snapshots in, frozen views out, for a guest, a player or the GM. Every secret is kept here."""

from coinbowl.history import Past as Past
from coinbowl.keys import Role as Role
from coinbowl.snapshot import Snapshot as Snapshot
