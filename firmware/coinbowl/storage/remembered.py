"""What the table notes for itself between runs. The file is safe to delete, and no fault in it stops play."""

from contextlib import suppress
from pathlib import Path

import msgspec

from coinbowl.storage.folder import replace_file
from coinbowl.storage.trouble import Trouble
from coinbowl_vision.outline import Outline


class Notes(msgspec.Struct, frozen=True):
    runs: int = 0  # so that the ids of happenings rise from one run to the next
    outline: Outline | None = None  # the dish, as someone drew it
    outlined: str = ""  # the camera and the size of picture that it was drawn on
    served: tuple[str, int] | None = None  # the host and port of the last run
    set_up: str = ""  # the camera whose mount and dish someone has looked over
    proved: str = ""  # the camera and mount whose first roll someone has confirmed
    flipped: str = ""  # the same for its first flip
    mount_outdated: bool = False  # the camera has been changed since anyone said where it looks from
    held: int = 0  # things that had landed, and were still waiting on the set-up
    check_up: str = ""  # the score and the cure of the last one


class Remembered:
    """The notes, and their file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self.notes = msgspec.json.decode(path.read_bytes(), type=Notes)
        except (OSError, ValueError, msgspec.DecodeError):
            self.notes = Notes()

    def note(self, **changes: object) -> None:
        self.notes = msgspec.structs.replace(self.notes, **changes)
        with suppress(Trouble):
            replace_file(self._path, msgspec.json.encode(self.notes))
