"""The whole running table: the open campaign, the settings and the faults, published as snapshots."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count, islice
from typing import IO

from coinbowl.dish.dish import Dish
from coinbowl.dish.kit import Kit
from coinbowl.engine.dates import Dates
from coinbowl.engine.feed import Feed
from coinbowl.engine.running import Dice
from coinbowl.rules.happenings import Happening
from coinbowl.rules.house import WITH_A_CAMERA, HouseRules, HouseRulesPatch, SetHouseRules
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl.runtime import commands
from coinbowl.runtime.cameras import Cameras
from coinbowl.runtime.chat import ChatStatus
from coinbowl.runtime.choices import Choices
from coinbowl.runtime.errands import Errands
from coinbowl.runtime.open_campaign import OpenCampaign
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage import settings
from coinbowl.storage.campaigns import Campaigns
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.history import EVENING_GAP, Past
from coinbowl.storage.journal import Damaged, Newer
from coinbowl.storage.keys import Keys
from coinbowl.storage.remembered import Remembered
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Camera, Floor, Purse, VisionError
from coinbowl_vision.outline import Outline

log = logging.getLogger(__name__)

STEPS_SHOWN = 60
DISK_RETRY = 5.0
IDS_A_RUN = 10**8  # of happenings, and of landings


class Device:
    """Only the writer's thread calls it. Other threads read `snapshot`, or `listen` for the next."""

    def __init__(
        self,
        data: DataFolder,
        chosen: settings.Settings,
        *,
        purse: Purse,
        keys: Keys,
        dice: Dice,
        witness: Callable[[Snapshot, Past, bool], str],
        errands: Errands,
        cameras: Cameras,
        remembered: Remembered,
        clock: Callable[[], float],
    ) -> None:
        self._data, self._keys, self._dates = data, keys, Dates(clock)
        purse.clock = self._dates.timestamp
        self._campaigns = Campaigns(data.campaigns)
        self._cameras, self._remembered = cameras, remembered
        first_id = remembered.notes.runs * IDS_A_RUN + 1
        self._feed = Feed(first_id)
        self.choices = Choices(data, chosen, purse, cameras, remembered)  # before any journal is migrated
        self._kit = Kit(
            purse,
            self.choices.mounting,
            self.choices,
            cameras.lookout.recorder,
            self._feed,
            dice,
            lambda past, gm: witness(self.snapshot, past, gm),
            self._dates.now,
            count(first_id),
            errands.run,
        )
        self._listeners: list[Callable[[Snapshot], None]] = []
        self._handlers: dict[type[Command], Callable[[Command], None]] = {}
        self.chat = ChatStatus()
        self._timers: list[Callable[[float], None]] = []
        self._faults: dict[str, str] = {}  # by the part at fault
        self._now = self._disk_tried = clock()
        self._floor: Floor | None = None
        self._done: deque[str] = deque(maxlen=500)  # ids of commands that the journal does not record
        self._keys_changed = 0
        self._resumed_at: int | None = None
        self._listener_error: str | None = None
        self._feed.tick(self._now)
        self._open = OpenCampaign(self._campaigns, self._kit, errands)
        self._seated: Dish | None = None
        self._remembered.note(runs=self._remembered.notes.runs + 1)
        with suppress(VisionError):  # a disk that cannot take it is told of next
            self._kit.mounting.adopt_untagged()
        if not data.has_room():
            self.set_fault("disk", "The disk is full or read-only, so no step can be saved.")
        self.snapshot = self._snapshot()

    def close(self) -> None:
        self._open.close()

    def listen(self, listener: Callable[[Snapshot], None]) -> None:
        """Call `listener` with each new snapshot. It runs on the writer's thread, so it must not wait."""
        self._listeners.append(listener)

    def hand_over(self, kind: type[Command], handler: Callable[[Command], None]) -> None:
        """Have a part from a higher layer carry out the commands of this kind."""
        self._handlers[kind] = handler

    def every_tick(self, timer: Callable[[float], None]) -> None:
        self._timers.append(timer)

    def set_fault(self, part: str, sentence: str | None) -> None:
        """Say what is wrong with one part of the device or, with None, that nothing is."""
        if sentence is None:
            self._faults.pop(part, None)
            return
        if part not in self._faults:
            self._feed.add(Happening("fault", sentence))
        self._faults[part] = sentence

    def say(self, sentence: str, kind: str = "notice") -> None:
        self._feed.say(sentence, kind)

    def do(self, command: Command, *, gm: bool = False) -> "Future[None] | None":
        """Carry out a command, or raise `Refused` or `Trouble`. One that takes long gives a future."""
        command = command.but(id=command.id or None)
        try:
            if command.id and (
                command.id in self._done or self._dish.game.history.journal.has_command(command.id)
            ):
                return None
            with self.choices.together():
                under_way = self._carry_out(command, gm)
        except VisionError as error:
            raise Refused(str(error)) from error
        except Trouble as trouble:
            self.failed(trouble)
            raise
        if command.id and not under_way:  # an errand that is sent twice finds its work done
            self._done.append(command.id)
        return under_way

    def bring_in(self, export: IO[bytes]) -> "Future[None]":
        return self._open.bring_in(export)

    def use_camera(self, spec: str, opener: Callable[[], Camera] | None) -> None:
        self._cameras.use(spec, opener)
        self._floor = Floor() if opener else None
        self._dish.see(self._floor)

    def see(self, floor: Floor) -> None:
        if self._cameras.name == "none":  # the last camera's last word
            return
        dish, old, self._floor = self._dish, self._floor or Floor(), floor
        if floor.fault and not old.fault:
            self._feed.add(Happening("fault", floor.fault))
        elif old.fault and not floor.fault:
            self._feed.add(Happening("camera", "The camera is watching."))
        elif floor.complaint == "moving" != old.complaint:
            self._feed.add(Happening("camera", "The camera has moved."))
        self._cameras.see(floor, self._feed)
        dish.see(floor)

    def tick(self, now: float) -> None:
        self._now = now = max(now, self._now)
        self._feed.tick(now)
        if "disk" in self._faults and now - self._disk_tried >= DISK_RETRY:
            self._disk_tried = now
            if self._data.has_room():
                self.set_fault("disk", None)
        for timer in self._timers:  # first, so that a fault in the game cannot starve the watchdog
            timer(now)
        self._dish.tick(now)

    def publish(self) -> None:
        snapshot = self._snapshot()
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            for listener in self._listeners:
                try:
                    listener(snapshot)
                except Exception as error:  # one broken listener must not silence the others
                    if str(error) != self._listener_error:  # or telling of it would publish it for ever
                        self._listener_error = str(error)
                        self.failed(error)

    def failed(self, error: Exception) -> None:
        if isinstance(error, Damaged):
            self._open.check(self.failed)
        elif isinstance(error, Trouble) and not isinstance(error, Newer):
            self.set_fault("disk", str(error))
            self._disk_tried = self._now
        elif isinstance(error, Refused | VisionError | Newer):
            self.say(str(error), "refused")
        else:
            log.error("The table carries on after an error.", exc_info=error)
            self.say("Something went wrong inside the table. Check the tally: it has carried on.", "refused")

    @property
    def _dish(self) -> Dish:
        """The open campaign's dish. One that has just been opened is first told the time and the floor."""
        dish = self._open.dish
        if dish is not self._seated:
            self._seated, self._resumed_at = dish, None
            if held := self._remembered.notes.held:
                self.set_fault(
                    "held", f"The set-up was never finished, so {held} that landed went uncounted."
                )
                self._remembered.note(held=0)
            dish.tick(self._now)
            dish.see(self._floor.without_news() if self._floor else None)
        return dish

    def _carry_out(self, command: Command, gm: bool) -> "Future[None] | None":
        for kind, handler in self._handlers.items():
            if isinstance(command, kind):
                handler(command)
                return None
        match command:
            case commands.CampaignCommand():
                return self._open.do(command)
            case commands.SetDevice():
                self._set(command)
            case commands.PlayWithoutCamera() if self._cameras.is_fitted:
                self.use_camera("none", None)
                self.say("The camera is off until the next start, or until you choose it on the Camera page.")
            case commands.PlayWithoutCamera():
                self._set(commands.SetDevice(camera="none"))
            case commands.RefitCamera():
                if not self._cameras.in_use:
                    raise Refused("This table has no camera.")
                self._cameras.lookout.refit()
                self.say("The camera is setting its exposure and focus, if it can. Keep the coins still.")
            case commands.ThrowVirtualCoin(stranger=stranger):
                self._cameras.throw("stranger" if stranger else "coin")
            case commands.ThrowVirtualDice():
                self._cameras.throw("dice")
            case commands.OutlineDish(corners=corners, round=is_round):
                self._cameras.draw(Outline(corners, is_round) if corners else None)
            case commands.EndCameraSetUp():
                self._end_set_up()
            case commands.SetTime(now=now, offer=offer):
                self._dates.set(now, gm=gm, offer=offer)
            case commands.ChangeKey(key=which):
                self._keys.change(which)
                self._keys_changed += 1
            case _:
                version = self._dish.game.version
                self._dish.do(command, gm=gm)
                if self._dish.game.version != version:
                    self.set_fault("disk", None)
                    self.set_fault("held", None)
        return None

    def _set(self, command: commands.SetDevice) -> None:
        """Whatever may be refused comes before the camera is changed, which cannot be put back."""
        choices, mounting = self.choices, self._kit.mounting
        camera = command.camera if command.camera != self._cameras.name else None
        opener = self._cameras.opener(camera) if camera else None
        if camera:
            choices.camera_chosen(camera)
        changes = {
            name: value for name in ("mute", "camera") if (value := getattr(command, name)) is not None
        }
        if command.mount:
            choices.say_mount(command.mount, **changes)
        else:
            choices.change(**changes)
        if command.moved is not None:
            mounting.settle(moved=command.moved)
        elif command.mount and mounting.in_doubt:
            self._feed.add(Happening("asked", "Has the camera moved, or was the setting wrong?"))
        if camera:
            self.use_camera(camera, opener)

    def _end_set_up(self) -> None:
        """A table with a camera throws real dice. A campaign that has not begun gets that from its preset."""
        self.choices.end_set_up()
        dish, rules = self._dish, self._dish.game.state[HouseRules]
        if dish.game.history.last and not (rules.real_dice and rules.free_rolls):
            dish.do(SetHouseRules(HouseRulesPatch(**WITH_A_CAMERA)), gm=False)
        dish.chores.prove()

    def _snapshot(self) -> Snapshot:
        dish, purse, floor = self._dish, self._kit.purse, self._floor
        game, moment = dish.game, dish.clerk.moment
        idle = dish.played_at is None or self._now - dish.played_at > EVENING_GAP.total_seconds()
        if idle and game.history.recent:
            self._resumed_at = game.version
        return Snapshot(
            version=game.version,
            state=game.state,
            waiting=tuple(game.waiting.values()),
            recent=tuple(islice(reversed(game.history.recent), STEPS_SHOWN))[::-1],
            bookmarks=game.history.bookmarks,
            returning=idle and bool(game.history.recent),
            latest=self._feed.latest,
            resumed_at=self._resumed_at,
            undone=game.undone,
            verdicts=moment.memory.verdicts,
            unsure=moment.unsure,
            overdue=moment.overdue,
            trays=tuple(moment.trays),
            roll_in_dish=tray.question if (tray := dish.rolls.in_the_dish) else None,
            rolls=dish.clerk.rolls,
            chore=moment.memory.chore,
            quarrel=dish.lessons.quarrel,
            check_up=self._remembered.notes.check_up,
            holding=bool(moment.memory.held),
            dice_proved=not moment.unproved,
            camera=self._cameras.health(floor) if floor else None,
            mount_in_doubt=self._kit.mounting.in_doubt,
            kinds=purse.kinds(quick=True),
            looks=purse.looks(),
            odd_looks=purse.oddities(),
            die_looks=purse.bag.looks,
            purse_warning=purse.warning,
            notice=self._feed.notice,
            faults=self._faults | self._open.faults,
            campaign=self._campaigns.with_id(dish.campaign),
            campaigns=self._campaigns.all,
            backups=self._open.damaged,
            settings=self.choices.settings,
            keys_changed=self._keys_changed,
            chat=self.chat,
        )
