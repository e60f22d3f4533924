"""All that can be shown at one moment. It is frozen, so any thread may read it."""

from coinbowl.dish.chores import Chore
from coinbowl.dish.flips import LastLanding
from coinbowl.dish.mount import Face
from coinbowl.engine.game import Waiting
from coinbowl.rules.state import State, Value
from coinbowl.storage.backups import Backup
from coinbowl.storage.campaigns import Campaign
from coinbowl.storage.history import Past
from coinbowl.storage.settings import Settings
from coinbowl_vision import Floor, Kind, Purse


class Notice(Value):
    """A sentence for every phone, about something that no step records."""

    text: str
    at: float
    alarm: bool = False  # the panel signals it too


class CameraHealth(Value):
    fault: str | None = None
    advice: str | None = None
    crowded: bool = False
    coins: int = 0

    @classmethod
    def of(cls, floor: Floor, purse: Purse) -> "CameraHealth":
        return cls(floor.fault, floor.advice or purse.warning, floor.crowded, len(floor.coins))


class Snapshot(Value):
    version: int
    state: State
    waiting: tuple[Waiting, ...]
    recent: tuple[Past, ...]  # oldest first
    returning: bool  # the campaign has a past, and nobody has played this evening
    unsure: frozenset[int]
    counted: tuple[Face, ...]  # the results of the coins that were thrown with the unsure ones
    overdue: bool
    last_landing: LastLanding | None
    chore: Chore | None
    camera: CameraHealth | None  # None at a table with no camera
    kinds: tuple[Kind, ...]
    notice: Notice | None
    faults: tuple[str, ...]
    campaign: Campaign
    campaigns: tuple[Campaign, ...]
    backups: tuple[tuple[Campaign, Backup | None], ...]  # for each damaged campaign
    settings: Settings
    keys_changed: int
