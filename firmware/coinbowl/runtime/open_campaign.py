"""Which campaign is open. Opening one is an errand, and play goes on in the old one until it is ready."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import IO

from coinbowl.dish.dish import Dish
from coinbowl.dish.kit import Kit
from coinbowl.rules.questions import Refused
from coinbowl.runtime import commands
from coinbowl.runtime.errands import Errands
from coinbowl.storage import backups, transfer
from coinbowl.storage.campaigns import FIRST_NAME, Campaign, Campaigns
from coinbowl.storage.history import History
from coinbowl.storage.journal import Damaged

log = logging.getLogger(__name__)

LOST_STEPS = "This campaign has lost its newest steps to damage on the disk. Please check the tally."

Loaded = tuple[Campaign, History]


class OpenCampaign:
    """The open campaign's dish, and every way in which another comes to be open."""

    def __init__(self, campaigns: Campaigns, kit: Kit, errands: Errands) -> None:
        self._campaigns, self._kit, self._errands = campaigns, kit, errands
        self._checking: Future[None] | None = None
        self._cut_short_at: int | None = None  # the open campaign's version, when it was found so
        self.dish = self._first()
        self._backups = {c.id: self._backup_of(c) for c in campaigns.all if c.damaged}

    @property
    def damaged(self) -> tuple[tuple[Campaign, backups.Backup | None], ...]:
        """Each damaged campaign that has not been put away, with its newest good backup."""
        listed = (c for c in self._campaigns.all if c.id in self._backups and not c.archived)
        return tuple((campaign, self._backups[campaign.id]) for campaign in listed)

    @property
    def faults(self) -> dict[str, str]:
        """Lost steps are told of until someone plays on."""
        if self.dish.game.version != self._cut_short_at:
            return {}
        return {"journal": LOST_STEPS}

    def close(self) -> None:
        self.dish.game.history.journal.close()

    def do(self, command: commands.CampaignCommand) -> "Future[None] | None":
        campaigns = self._campaigns
        match command:
            case commands.NewCampaign(name=name):
                return self._add(lambda: self._load(campaigns.draft(name)))
            case commands.SwitchCampaign(campaign=name):
                return self._switch(campaigns.named(name))
            case commands.RestoreBackup(campaign=name):
                old = campaigns.named(name)
                return self._add(lambda: self._load(campaigns.draft_from_backup(campaigns.named(name))), old)
            case commands.RenameCampaign(campaign=old_name, name=new):
                campaigns.rename(campaigns.named(old_name), new)
            case commands.ArchiveCampaign(campaign=name, archived=archived):
                campaigns.archive(campaigns.named(name), archived)
        return None

    def bring_in(self, source: IO[bytes]) -> "Future[None]":
        return self._add(lambda: transfer.import_campaign(source, self._campaigns, self._kit.purse))

    def check(self, failed: Callable[[Exception], None]) -> None:
        """The open journal has shown damage. If it fails its checks, set it aside and start afresh."""
        campaign = self._campaigns.with_id(self.dish.campaign)

        def finish(checked: "Future[None]") -> None:
            try:
                if isinstance(checked.exception(), Damaged) and campaign.id == self.dish.campaign:
                    self.close()
                    self._set_aside(campaign, checked.exception())
                    self.dish = self._first()
            except Exception as error:
                failed(error)

        if self._checking is None or self._checking.done():
            self._checking = self._errands.run(lambda: self._campaigns.load(campaign).journal.close(), finish)

    def _first(self) -> Dish:
        if current := self._campaigns.current:
            try:
                return self._open(*self._load(current))
            except Damaged as damage:
                self._set_aside(current, damage)
        campaigns = self._campaigns
        return self._open(*self._load(campaigns.add(campaigns.draft(campaigns.spare_name(FIRST_NAME)))))

    def _switch(self, campaign: Campaign) -> "Future[None] | None":
        refusal = Refused(f"“{campaign.name}” is damaged, and has been set aside.")

        def finish(loaded: "Future[Loaded]") -> None:
            if isinstance(loaded.exception(), Damaged):
                self._set_aside(campaign, loaded.exception())
                raise refusal
            self._take_up(*loaded.result())

        if campaign.damaged:
            raise refusal
        return (
            None
            if campaign.id == self.dish.campaign
            else self._errands.run(lambda: self._load(campaign), finish)
        )

    def _add(self, make: Callable[[], Loaded], in_place_of: Campaign | None = None) -> "Future[None]":
        def finish(made: "Future[Loaded]") -> None:
            draft, history = made.result()
            history.journal.close()  # it opens again when next used, so a failure here leaves nothing open
            self._take_up(self._campaigns.add(draft, in_place_of=in_place_of), history)

        return self._errands.run(make, finish)

    def _load(self, campaign: Campaign) -> Loaded:
        return campaign, self._campaigns.load(campaign)

    def _take_up(self, campaign: Campaign, history: History) -> None:
        if campaign.id == self.dish.campaign:  # it was asked for twice
            history.journal.close()
            return
        self._kit.feed.notice = None  # it was about the last campaign
        dish = self._open(campaign, history)
        self.close()
        self.dish = dish

    def _open(self, campaign: Campaign, history: History) -> Dish:
        try:
            dish = Dish(campaign.id, history, self._kit)
            dish.game.resume()
            self._campaigns.select(self._campaigns.with_id(campaign.id))
        except BaseException:
            history.journal.close()
            raise
        self._cut_short_at = dish.game.version if history.cut_short else None
        if history.cut_short:
            log.error("%s", LOST_STEPS)
        return dish

    def _set_aside(self, campaign: Campaign, damage: object) -> None:
        log.error("%s It has been set aside.", damage)
        self._campaigns.set_aside(self._campaigns.with_id(campaign.id))
        self._errands.run(
            lambda: self._backup_of(campaign),
            lambda found: self._backups.update({campaign.id: found.result()}),
        )

    def _backup_of(self, campaign: Campaign) -> backups.Backup | None:
        return backups.newest_good(self._campaigns.path(campaign))
