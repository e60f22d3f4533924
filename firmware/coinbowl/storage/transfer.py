"""One file that carries a campaign, with its house rules and the taught coins, to another table."""

import io
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import IO

import msgspec

from coinbowl.rules.fields import Name, tidy
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Value
from coinbowl.storage import journal as journals
from coinbowl.storage.campaigns import Campaign, Campaigns, Versioned
from coinbowl.storage.history import replay
from coinbowl.storage.journal import Damaged, Entry, Journal
from coinbowl_vision import Purse

FORMAT = 1
LARGEST_FILE = 64_000_000
LARGEST_UNPACKED = {"campaign.json": 10_000, "journal.jsonl": 200_000_000, "coins": 60_000_000}
LONGEST_LINE = 1_000_000
MOST_ENTRIES = 1_000_000


class Manifest(Value):
    format: int
    journal_format: int
    name: Name


def export_campaign(name: str, journal: Path, purse: Purse, target: IO[bytes]) -> None:
    """It reads through a connection of its own, so any thread or process may call it during play."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("campaign.json", msgspec.json.encode(Manifest(FORMAT, journals.FORMAT, name)))
        archive.writestr("coins", purse.export())
        with closing(Journal(journal, "ro")) as source, archive.open("journal.jsonl", "w") as lines:
            for entry in source.entries():
                lines.write(msgspec.json.encode(entry) + b"\n")


def import_campaign(source: IO[bytes], campaigns: Campaigns, purse: Purse) -> Campaign:
    """Add the file's campaign beside those already here, and its coins to the purse."""
    if source.seek(0, io.SEEK_END) > LARGEST_FILE:
        raise Refused(f"That file is over {LARGEST_FILE // 1_000_000} MB, which no campaign needs.")
    try:
        with zipfile.ZipFile(source) as archive:
            _check_members(archive)
            manifest = _manifest(archive)

            def fill(journal: Journal) -> None:
                journal.append(_entries(archive))
                deque(replay(journal), 0)
                with archive.open("coins") as coins:
                    purse.merge(coins.read(LARGEST_UNPACKED["coins"]))

            return campaigns.create(campaigns.spare_name(tidy(manifest.name)), fill)
    except (zipfile.BadZipFile, zlib.error, msgspec.DecodeError, Damaged, EOFError, ValueError, KeyError):
        raise Refused("That is not a whole campaign file: export it again.") from None
    except (OverflowError, RuntimeError):  # a number that SQLite cannot hold, or a zip with a password
        raise Refused("That campaign file was not written by coinbowl.") from None


def _check_members(archive: zipfile.ZipFile) -> None:
    # zipfile stops at the size that a member declares, so the declared size is a true bound.
    for name, largest in LARGEST_UNPACKED.items():
        member = archive.getinfo(name)
        if member.file_size > largest:
            raise Refused(f"That file’s {name} unpacks to over {largest:,} bytes, which no campaign needs.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("That campaign file was not written by coinbowl.")


def _manifest(archive: zipfile.ZipFile) -> Manifest:
    with archive.open("campaign.json") as member:
        text = member.read(LARGEST_UNPACKED["campaign.json"])
    if msgspec.json.decode(text, type=Versioned).format <= FORMAT:
        manifest = msgspec.json.decode(text, type=Manifest)
        if manifest.journal_format <= journals.FORMAT:
            return manifest
    raise Refused("That campaign was saved by a newer coinbowl: upgrade to import it.")


def _entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    decode = msgspec.json.Decoder(Entry).decode
    with archive.open("journal.jsonl") as member:
        for number, line in enumerate(iter(lambda: member.readline(LONGEST_LINE), b""), 1):
            if number > MOST_ENTRIES:
                raise Refused(f"That campaign has over {MOST_ENTRIES:,} entries.")
            entry = decode(line)
            if datetime.fromisoformat(entry.time).tzinfo is None:
                raise Damaged("An entry has no time zone.")
            yield entry
