"""The group's chat, as the GM's page shows it."""

from coinbowl.runtime.chat import ChatStatus
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role


def chat(snapshot: Snapshot, role: Role) -> ChatStatus:
    return snapshot.chat
