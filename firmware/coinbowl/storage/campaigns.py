"""The campaigns in a data folder: a journal for each, and an index of their names."""

import re
import shutil
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Annotated

import msgspec
from msgspec import Meta

from coinbowl.rules.fields import same_name, tidy
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Value
from coinbowl.storage import backups
from coinbowl.storage.folder import replace_file
from coinbowl.storage.history import History
from coinbowl.storage.journal import Damaged, Journal, Newer
from coinbowl.storage.seals import read_seal
from coinbowl.storage.trouble import Trouble

FORMAT = 1
MOST_CAMPAIGNS = 200
FIRST_NAME = "Our campaign"
_ID = r"^\w+$"


class Campaign(Value):
    """One line of the index."""

    id: Annotated[str, Meta(pattern=_ID)]
    name: str
    archived: bool = False
    damaged: bool = False  # its journal has been set aside


class Index(Value):
    format: int = FORMAT
    current: str = ""
    campaigns: tuple[Campaign, ...] = ()


class Versioned(msgspec.Struct):
    """Enough of any stored JSON to tell its format."""

    format: int


def journal_path(folder: Path, campaign: Campaign) -> Path:
    return folder / f"{campaign.id}.sqlite"


class Campaigns:
    """The index. One thread at a time may change it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._index = self._read()

    @property
    def all(self) -> tuple[Campaign, ...]:
        return self._index.campaigns

    @property
    def current(self) -> Campaign | None:
        return next((c for c in self.all if c.id == self._index.current and not c.damaged), None)

    def path(self, campaign: Campaign) -> Path:
        return journal_path(self._folder, campaign)

    def named(self, name: str) -> Campaign:
        for campaign in self.all:
            if same_name(campaign.name, name):
                return campaign
        raise Refused(f"There is no campaign called “{name}”.")

    def spare_name(self, name: str) -> str:
        """`name`, with a number after it if it is taken."""
        tries = (name if n == 1 else f"{name[:34]} {n}" for n in count(1))
        return next(name for name in tries if not any(same_name(c.name, name) for c in self.all))

    def draft(self, name: str, fill: Callable[[Journal], object] = lambda journal: None) -> Campaign:
        """Make a campaign's journal, for `add` to list once it is whole. Any thread may call it."""
        campaign = self._unlisted(name)
        try:
            with closing(Journal(self.path(campaign), "rwc")) as journal:
                fill(journal)
        except BaseException:
            self.discard(campaign)
            raise
        return campaign

    def add(self, draft: Campaign, *, in_place_of: Campaign | None = None) -> Campaign:
        try:
            if in_place_of:
                self._save(campaigns=tuple(draft if c.id == in_place_of.id else c for c in self.all))
            else:
                self._save(campaigns=(*self.all, draft.but(name=self.spare_name(draft.name))))
        except BaseException:
            self.discard(draft)
            raise
        return self.with_id(draft.id)

    def discard(self, draft: Campaign) -> None:
        with suppress(OSError):  # on a read-only disk, even removing what is not there fails
            for path in self._folder.glob(f"{draft.id}.sqlite*"):
                path.unlink()

    def with_id(self, campaign: str) -> Campaign:
        return next(listed for listed in self.all if listed.id == campaign)

    def select(self, campaign: Campaign) -> None:
        if campaign != self.current or campaign.archived:
            self._change(campaign.but(archived=False), current=campaign.id)

    def rename(self, campaign: Campaign, name: str) -> None:
        self._change(campaign.but(name=self._free_name(name, campaign)))

    def archive(self, campaign: Campaign, archived: bool) -> None:
        if archived and campaign == self.current:
            raise Refused("That campaign is being played: switch to another first.")
        self._change(campaign.but(archived=archived))

    def load(self, campaign: Campaign) -> History:
        """Check a journal and fold it, which takes as long as the campaign is. Any thread may call it."""
        if not (path := self.path(campaign)).exists():
            raise Damaged(f"{path.name} is missing.")
        backups.check_against(path)
        sealed = read_seal(path)
        found = backups.checked_seal(path, sealed)
        if cut_short := found.rows < sealed.rows:
            self._keep_log(path)
        with ExitStack() as unless_whole:
            journal = unless_whole.enter_context(closing(Journal(path, seal=found)))
            journal.check()
            try:
                history = History(journal, cut_short=cut_short)
            except Newer:
                backups.check_unchanged(journal)  # one flipped bit can make a name that is new to us
                raise
            unless_whole.pop_all()
        return history

    def set_aside(self, campaign: Campaign) -> None:
        """Move a damaged journal where nothing will write to it."""
        self._move_aside(*self._folder.glob(f"{campaign.id}.sqlite*"))
        self._change(campaign.but(damaged=True))

    def draft_from_backup(self, campaign: Campaign) -> Campaign:
        """As `draft`, from the newest good backup of a damaged campaign."""
        backup = backups.newest_good(self.path(campaign)) if campaign.damaged else None
        if backup is None:
            raise Refused(f"“{campaign.name}” has no backup waiting to be restored.")
        # A new id, so that its backups are not confused with those of the history that was lost.
        restored = Campaign(token_hex(6), campaign.name)
        with closing(Journal(backup.path, "ro")) as journal:
            journal.copy_to(self.path(restored))
        return restored

    def _unlisted(self, name: str) -> Campaign:
        if len(self.all) >= MOST_CAMPAIGNS:
            raise Refused(f"A table has room for {MOST_CAMPAIGNS} campaigns.")
        campaign = Campaign(token_hex(6), self._free_name(name, None))
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Trouble(f"Cannot make {self._folder}: {error.strerror}.") from error
        return campaign

    def _free_name(self, name: str, owner: Campaign | None) -> str:
        name = tidy(name)
        if any(same_name(c.name, name) and c != owner for c in self.all):
            raise Refused(f"There is already a campaign called “{name}”.")
        return name

    def _change(self, campaign: Campaign, **index: object) -> None:
        self._save(campaigns=tuple(campaign if c.id == campaign.id else c for c in self.all), **index)

    def _save(self, **changes: object) -> None:
        index = self._index.but(**changes)
        replace_file(self._folder / "index.json", msgspec.json.format(msgspec.json.encode(index)))
        self._index = index

    def _read(self) -> Index:
        path = self._folder / "index.json"
        try:
            text = path.read_bytes()
            if msgspec.json.decode(text, type=Versioned).format > FORMAT:
                raise Newer(self._folder)
            return msgspec.json.decode(text, type=Index)
        except FileNotFoundError:
            pass
        except OSError as error:
            raise Trouble(f"Cannot read {path}: {error.strerror}.") from error
        except (msgspec.DecodeError, UnicodeDecodeError):
            self._move_aside(path)
        # The journals are the campaigns. Without the index, only their names are lost.
        # A copied folder may also hold a Mac's `._` files, or a journal's "copy".
        ours = (journal for journal in self._folder.glob("*.sqlite") if re.match(_ID, journal.stem))
        journals = sorted(ours, key=lambda journal: journal.stat().st_mtime)
        found = tuple(Campaign(journal.stem, f"Campaign {n}") for n, journal in enumerate(journals, 1))
        return Index(current=found[-1].id if found else "", campaigns=found)

    def _keep_log(self, journal: Path) -> None:
        """Opening the journal to write wipes its log, which may still hold some of the lost steps."""
        log = journal.with_name(f"{journal.name}-wal")
        aside = self._folder / "damaged" / token_hex(4)
        with suppress(OSError):
            if log.stat().st_size:
                aside.mkdir(parents=True)
                shutil.copy(log, aside)

    def _move_aside(self, *paths: Path) -> None:
        aside = self._folder / "damaged" / token_hex(4)
        try:
            aside.mkdir(parents=True)
            for path in paths:
                path.rename(aside / path.name)
        except OSError as error:
            raise Trouble(f"Cannot set a damaged file aside in {aside}: {error.strerror}.") from error
