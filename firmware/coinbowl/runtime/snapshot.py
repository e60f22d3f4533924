"""All that can be shown at one moment. It is frozen, so any thread may read it."""

from collections.abc import Mapping

from coinbowl.dish.chores import Chore
from coinbowl.dish.flips import LastLanding
from coinbowl.dish.mount import Face
from coinbowl.dish.rolls import Tray
from coinbowl.engine.feed import Notice
from coinbowl.engine.game import Waiting
from coinbowl.rules.happenings import Happening
from coinbowl.rules.state import State, Value
from coinbowl.runtime.cameras import CameraHealth
from coinbowl.runtime.chat import ChatStatus
from coinbowl.storage.backups import Backup
from coinbowl.storage.campaigns import Campaign
from coinbowl.storage.history import Past
from coinbowl.storage.settings import Settings
from coinbowl_vision import Kind


class Snapshot(Value):
    """The campaign, the dish and the device at one moment."""

    version: int
    state: State
    waiting: tuple[Waiting, ...]
    recent: tuple[Past, ...]  # oldest first
    bookmarks: tuple[Past, ...]  # from which older steps are folded again
    latest: tuple[Happening, ...]  # oldest first
    returning: bool  # the campaign has a past, and nobody has played this evening
    unsure: frozenset[int]
    counted: tuple[Face, ...]  # the results of the coins that were thrown with the unsure ones
    overdue: bool
    last_landing: LastLanding | None
    trays: tuple[Tray, ...]  # for each open roll
    roll_in_dish: int | None  # the question that thrown dice would go to
    chore: Chore | None
    camera: CameraHealth | None  # None at a table with no camera
    mount_in_doubt: bool  # nobody has said yet why the mount changed
    kinds: tuple[Kind, ...]
    purse_warning: str | None
    notice: Notice | None
    faults: Mapping[str, str]  # by the part at fault
    campaign: Campaign
    campaigns: tuple[Campaign, ...]
    backups: tuple[tuple[Campaign, Backup | None], ...]  # for each damaged campaign
    settings: Settings
    keys_changed: int
    chat: ChatStatus
