"""Whether a data folder was played with before the mount had to be given."""

from contextlib import closing, suppress

from coinbowl.storage.folder import DataFolder
from coinbowl.storage.journal import Journal
from coinbowl.storage.migrations import backup_of
from coinbowl.storage.trouble import Trouble

_EARLIER = (1, 2)  # formats


def is_from_earlier_release(data: DataFolder) -> bool:
    """It has a journal of such a format, or the copy that was kept when one was migrated."""
    for path in data.campaigns.glob("*.sqlite"):
        if any(backup_of(path, found).parent.exists() for found in _EARLIER):
            return True
        with suppress(Trouble), closing(Journal(path, "ro")) as journal:
            if journal.pragma("user_version") in _EARLIER:
                return True
    return False
