"""The whole running table: the open campaign, the settings and the faults, published as snapshots."""

import logging
from collections import deque
from collections.abc import Callable
from itertools import islice

from coinbowl.dish.dish import Game
from coinbowl.engine.dates import Dates
from coinbowl.engine.game import Dice
from coinbowl.rules.play import Command, GameCommand
from coinbowl.rules.questions import Refused
from coinbowl.runtime import commands
from coinbowl.runtime.snapshot import CameraHealth, Notice, Snapshot
from coinbowl.storage import backups, settings
from coinbowl.storage.campaigns import FIRST_NAME, Campaign, Campaigns
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.journal import Damaged, Journal
from coinbowl.storage.keys import Keys
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Floor, Purse, VisionError

log = logging.getLogger(__name__)

STEPS_SHOWN = 12
NOTICE_SECONDS = 15.0
EVENING_GAP = 6 * 3600.0
DISK_RETRY = 5.0


class Device:
    """Only the writer's thread calls it. Other threads read `snapshot`, or listen for the next."""

    def __init__(
        self, data: DataFolder, purse: Purse, chosen: settings.Settings, dice: Dice, dates: Dates, now: float
    ) -> None:
        self.data = data
        self.purse = purse
        self.settings = chosen
        self.dates = dates
        self.keys = Keys(data.keys)
        self.campaigns = Campaigns(data.campaigns)
        self.listeners: list[Callable[[Snapshot], None]] = []
        self.timers: list[Callable[[float], None]] = []
        self.refit_camera: Callable[[], None] | None = None
        self.faults: dict[str, str] = {}  # by the part at fault
        self._dice = dice
        self._now = self._disk_tried = now
        self._floor: Floor | None = None
        self._notice: Notice | None = None
        self._done: deque[str] = deque(maxlen=500)  # ids of commands that the journal does not record
        self._keys_changed = 0
        self._backups: dict[str, backups.Backup | None] = {}
        self.game = self._open_current()
        if not data.has_room():
            self.faults["disk"] = "The disk is full or read-only, so no step can be saved."
        self.snapshot = self._snapshot()

    def close(self) -> None:
        self.game.table.journal.close()

    def do(self, command: Command, *, panel: bool = False) -> None:
        """Carry out any command, or raise `Refused` or `Trouble`."""
        command = command.but(id=command.id or None)
        try:
            if command.id and (command.id in self._done or self.game.table.journal.has_command(command.id)):
                return
            self._carry_out(command, panel)
        except VisionError as error:
            raise Refused(str(error)) from error
        except Trouble as trouble:
            self._note(trouble)
            raise
        if command.id:
            self._done.append(command.id)

    def see(self, floor: Floor) -> None:
        self._floor = floor
        self.game.see(floor)

    def say(self, sentence: str, *, alarm: bool = False) -> None:
        self._notice = Notice(sentence, self._now, alarm)

    def tick(self, now: float) -> None:
        self._now = now = max(now, self._now)
        if self._notice and now - self._notice.at > NOTICE_SECONDS:
            self._notice = None
        if "disk" in self.faults and now - self._disk_tried >= DISK_RETRY:
            self._try_disk()
        self.game.tick(now)
        for timer in self.timers:
            timer(now)

    def publish(self) -> None:
        snapshot = self._snapshot()
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            for listener in self.listeners:
                try:
                    listener(snapshot)
                except Exception as error:  # one broken listener must not silence the others
                    self.failed(error)

    def failed(self, error: Exception) -> None:
        if isinstance(error, Trouble):
            self._note(error)
        elif isinstance(error, Refused | VisionError):
            self.say(str(error), alarm=True)
        else:
            log.error("The table carries on after an error.", exc_info=error)
            self.say("Something went wrong inside the table. Check the tally: it has carried on.", alarm=True)

    def _carry_out(self, command: Command, panel: bool) -> None:
        match command:
            case GameCommand() | commands.TurnCommand() | commands.ChoreCommand():
                version = self.game.table.version
                self.game.do(command, panel=panel)
                if self.game.table.version != version:
                    self.faults.pop("disk", None)
            case commands.CampaignCommand():
                self._manage(command)
            case commands.SetDevice(mute=mute, mount=mount):
                changes = {
                    name: value for name, value in [("mute", mute), ("mount", mount)] if value is not None
                }
                settings.save(self.data.settings, **changes)
                self.settings = self.settings.but(**changes)
            case commands.RefitCamera():
                if self.refit_camera is None:
                    raise Refused("This table has no camera.")
                self.refit_camera()
                self.say("The camera is setting its exposure and focus, if it can. Keep the coins still.")
            case commands.SetTime(now=now):
                self.dates.set(now)
            case commands.ChangeKey(key=which):
                self.keys.change(which)
                self._keys_changed += 1

    def _manage(self, command: commands.CampaignCommand) -> None:
        campaigns = self.campaigns
        match command:
            case commands.NewCampaign(name=name):
                self.switch(campaigns.create(name))
            case commands.SwitchCampaign(campaign=name):
                self.switch(campaigns.named(name))
            case commands.RestoreBackup(campaign=name):
                self.switch(campaigns.restore(campaigns.named(name)))
            case commands.RenameCampaign(campaign=old, name=new):
                campaigns.rename(campaigns.named(old), new)
            case commands.ArchiveCampaign(campaign=name, archived=archived):
                campaigns.archive(campaigns.named(name), archived)

    def switch(self, campaign: Campaign) -> None:
        if campaign.id == self.game.campaign.id:
            return
        game = None if campaign.damaged else self._open(campaign)
        if game is None:
            raise Refused(f"“{campaign.name}” is damaged, and has been set aside.")
        self.close()
        self.game = game

    def _open_current(self) -> Game:
        current = self.campaigns.current
        game = self._open(current) if current else None
        while game is None:
            game = self._open(self.campaigns.create(self.campaigns.spare_name(FIRST_NAME)))
        return game

    def _open(self, campaign: Campaign) -> Game | None:
        """Open a campaign and make it the current one, or set it aside if it is damaged."""
        path, journal = self.campaigns.path(campaign), None
        try:
            if not path.exists():
                raise Damaged(f"{path.name} is missing.")
            backups.check_against(path)
            journal = Journal(path)
            journal.check()
            game = Game(
                campaign,
                journal,
                self.purse,
                dice=self._dice,
                date=self.dates.now,
                mount=lambda: self.settings.mount,
                say=self.say,
            )
            game.table.resume()
            self.campaigns.select(campaign)
        except Trouble as trouble:
            if journal:
                journal.close()
            if not isinstance(trouble, Damaged):
                raise
            log.error("%s It has been set aside.", trouble)
            self.campaigns.set_aside(campaign)
            return None
        game.tick(self._now)
        game.see(Floor(coins=self._floor.coins) if self._floor else Floor())
        return game

    def _note(self, trouble: Trouble) -> None:
        if isinstance(trouble, Damaged):
            self.close()
            self.game = self._open_current()  # which sets the journal aside if it fails its checks
        else:
            self.faults["disk"] = str(trouble)
            self._disk_tried = self._now

    def _try_disk(self) -> None:
        self._disk_tried = self._now
        if self.data.has_room():
            del self.faults["disk"]

    def _backup_of(self, campaign: Campaign) -> backups.Backup | None:
        if campaign.id not in self._backups:
            self._backups[campaign.id] = backups.newest_good(self.campaigns.path(campaign))
        return self._backups[campaign.id]

    def _snapshot(self) -> Snapshot:
        game, table, floor = self.game, self.game.table, self._floor
        idle = game.played_at is None or self._now - game.played_at > EVENING_GAP
        damaged = [campaign for campaign in self.campaigns.all if campaign.damaged and not campaign.archived]
        return Snapshot(
            version=table.version,
            state=table.state,
            waiting=tuple(table.waiting.values()),
            recent=tuple(islice(reversed(table.recent), STEPS_SHOWN))[::-1],
            returning=idle and bool(table.recent),
            unsure=frozenset(game.flips.unsure),
            counted=game.flips.counted,
            overdue=game.flips.overdue,
            last_landing=game.flips.last_landing,
            chore=game.chores.current,
            camera=CameraHealth.of(floor, self.purse) if floor else None,
            kinds=self.purse.kinds(quick=True),
            notice=self._notice,
            faults=tuple(self.faults.values()),
            campaign=self.campaigns.current or game.campaign,
            campaigns=self.campaigns.all,
            backups=tuple((campaign, self._backup_of(campaign)) for campaign in damaged),
            settings=self.settings,
            keys_changed=self._keys_changed,
        )
