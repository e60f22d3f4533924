"""All that can be shown at one moment. It is frozen, so any thread may read it."""

from collections.abc import Mapping

from coinbowl.dish.chores import Chore
from coinbowl.dish.free_rolls import FreeRoll
from coinbowl.dish.lessons import Quarrel
from coinbowl.dish.trays import Tray
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.draft import Undone, Waiting
from coinbowl.engine.feed import Notice
from coinbowl.rules.happenings import Happening
from coinbowl.rules.state import State, Value
from coinbowl.runtime.cameras import CameraHealth
from coinbowl.runtime.chat import ChatStatus
from coinbowl.storage.backups import Backup
from coinbowl.storage.campaigns import Campaign
from coinbowl.storage.history import Past
from coinbowl.storage.settings import Settings
from coinbowl_vision import Kind
from coinbowl_vision.coins.looks import DieLook, Look
from coinbowl_vision.coins.pockets import Oddity


class Snapshot(Value):
    """The campaign, the dish and the device at one moment."""

    version: int
    state: State
    waiting: tuple[Waiting, ...]
    recent: tuple[Past, ...]  # oldest first
    bookmarks: tuple[Past, ...]  # from which older steps are folded again
    latest: tuple[Happening, ...]  # oldest first
    returning: bool  # the campaign has a past, and nobody has played this evening
    resumed_at: int | None  # the version at which this evening took the campaign up
    undone: Undone | None  # what a redo would bring back
    verdicts: tuple[Verdict, ...]  # on the last things that landed, oldest first
    unsure: Mapping[int, Verdict]  # by flip: the coins whose faces are asked for
    overdue: bool
    trays: tuple[Tray, ...]  # for each open roll
    roll_in_dish: int | None  # the question that the dish waits for first
    rolls: tuple[FreeRoll, ...]  # this evening's, oldest first
    chore: Chore | None
    quarrel: Quarrel | None
    check_up: str  # the score and the cure of the last one
    holding: bool  # something has landed, and waits for the mount or for the first flip to be confirmed
    dice_proved: bool  # someone has confirmed a roll through this camera
    camera: CameraHealth | None  # None at a table with no camera
    mount_in_doubt: bool  # nobody has said yet why the mount changed
    kinds: tuple[Kind, ...]
    looks: tuple[Look, ...]  # oldest first
    odd_looks: Mapping[Look, Oddity]
    die_looks: tuple[DieLook, ...]
    purse_warning: str | None
    notice: Notice | None
    faults: Mapping[str, str]  # by the part at fault
    campaign: Campaign
    campaigns: tuple[Campaign, ...]
    backups: tuple[tuple[Campaign, Backup | None], ...]  # for each damaged campaign
    settings: Settings
    keys_changed: int
    chat: ChatStatus
