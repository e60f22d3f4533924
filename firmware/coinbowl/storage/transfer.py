"""One file that carries a campaign, with its house rules and the taught coins, to another table."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import IO, Annotated

import msgspec

from coinbowl.rules.fields import Name, tidy
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Value
from coinbowl.storage import migrations
from coinbowl.storage.campaigns import Campaign, Campaigns, Versioned
from coinbowl.storage.history import History
from coinbowl.storage.journal import Damaged, Entry, Journal, Newer
from coinbowl_vision import Purse, VisionError

FORMAT = 1
LARGEST_FILE = 64_000_000
LARGEST_UNPACKED = {"campaign.json": 10_000, "journal.jsonl": 200_000_000, "coins": 60_000_000}
# The longest that can be stored is a full region whose every letter is escaped twice: under 4 MB.
LONGEST_LINE = 8_000_000
MOST_ENTRIES = 1_000_000
_NEWER = "That campaign was saved by a newer coinbowl: upgrade to import it."


class Manifest(Value):
    format: int
    journal_format: Annotated[int, msgspec.Meta(ge=1)]
    name: Name


def export_campaign(name: str, journal: Path, purse: Purse, target: IO[bytes]) -> None:
    """It reads through a connection of its own, so any thread or process may call it during play."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        # `writestr` would stamp today's date, and a zip can hold none before 1980, where a Pi may begin.
        manifest = msgspec.json.encode(Manifest(FORMAT, migrations.FORMAT, name))
        for member, content in [("campaign.json", manifest), ("coins", purse.export())]:
            with archive.open(member, "w") as file:
                file.write(content)
        with closing(Journal(journal, "ro")) as source, archive.open("journal.jsonl", "w") as lines:
            for entry in source.entries():
                lines.write(msgspec.json.encode(entry) + b"\n")


def import_campaign(source: IO[bytes], campaigns: Campaigns, purse: Purse) -> tuple[Campaign, History]:
    """Draft the file's campaign and load it, and add its coins to the purse. Any thread may call it."""
    if source.seek(0, io.SEEK_END) > LARGEST_FILE:
        raise Refused(f"That file is over {LARGEST_FILE // 1_000_000} MB, which no campaign needs.")
    try:
        with zipfile.ZipFile(source) as archive, ExitStack() as unless_whole:
            members = _members(archive)
            manifest = _manifest(archive, members["campaign.json"])
            _check_length(archive, members["journal.jsonl"])
            entries = _entries(archive, members["journal.jsonl"], manifest.journal_format)
            draft = campaigns.draft(
                campaigns.spare_name(tidy(manifest.name)), lambda new: new.append(entries)
            )
            unless_whole.callback(campaigns.discard, draft)
            history = campaigns.load(draft)
            unless_whole.callback(history.journal.close)
            purse.merge(archive.read(members["coins"]))
            unless_whole.pop_all()
            return draft, history
    except Newer:
        raise Refused(_NEWER) from None
    except VisionError as error:
        raise Refused(str(error)) from error
    except (zipfile.BadZipFile, zlib.error, msgspec.DecodeError, Damaged, EOFError, ValueError, KeyError):
        raise Refused("That is not a whole campaign file: export it again.") from None
    except (OverflowError, RuntimeError):  # a number that SQLite cannot hold, or a zip with a password
        raise Refused("That campaign file was not written by coinbowl.") from None


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """An export that was unzipped and zipped again has them in a folder, among whatever the system adds."""
    # Windows PowerShell parts a zip's folders with backslashes, and this sort of path takes either slash.
    files = {PureWindowsPath(member.filename): member for member in archive.infolist() if not member.is_dir()}
    folders = [path.parent for path in files if path.name == "campaign.json"]
    if len(folders) > 1:
        raise Refused(f"That file holds {len(folders)} campaigns: zip and import each by itself.")
    if not folders and any(path.suffix == ".coinbowl" for path in files):
        raise Refused("That zip has a campaign file inside it: unzip it, and import that.")
    members = {name: files[next(iter(folders), PureWindowsPath()) / name] for name in LARGEST_UNPACKED}
    _check_sizes(members)
    return members


def _check_sizes(members: dict[str, zipfile.ZipInfo]) -> None:
    # zipfile stops at the size that a member declares, so the declared size is a true bound.
    for name, largest in LARGEST_UNPACKED.items():
        member = members[name]
        if member.file_size > largest:
            raise Refused(f"That file’s {name} unpacks to over {largest:,} bytes, which no campaign needs.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("That campaign file was not written by coinbowl.")


def _manifest(archive: zipfile.ZipFile, manifest_file: zipfile.ZipInfo) -> Manifest:
    with archive.open(manifest_file) as member:
        text = member.read(LARGEST_UNPACKED["campaign.json"])
    if msgspec.json.decode(text, type=Versioned).format <= FORMAT:
        manifest = msgspec.json.decode(text, type=Manifest)
        if manifest.journal_format <= migrations.FORMAT:
            return manifest
    raise Refused(_NEWER)


def _check_length(archive: zipfile.ZipFile, journal: zipfile.ZipInfo) -> None:
    """Counting the lines first is far quicker than finding out by storing them."""
    with archive.open(journal) as member:
        if sum(block.count(b"\n") for block in iter(lambda: member.read(1 << 20), b"")) > MOST_ENTRIES:
            raise Refused(f"That campaign has over {MOST_ENTRIES:,} entries.")


def _entries(archive: zipfile.ZipFile, journal: zipfile.ZipInfo, found: int) -> Iterator[Entry]:
    decode = msgspec.json.Decoder(Entry).decode
    with io.BufferedReader(archive.open(journal)) as member:  # type: ignore[type-var]
        for line in iter(lambda: member.readline(LONGEST_LINE), b""):
            entry = decode(line)
            if datetime.fromisoformat(entry.time).tzinfo is None:
                raise Damaged("An entry has no time zone.")
            yield entry._replace(body=migrations.forward(entry.kind, entry.body, found))
