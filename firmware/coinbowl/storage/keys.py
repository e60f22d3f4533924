"""The table key, which lets a phone play, and the GM's key, which also shows secrets."""

import hmac
import logging
import os
import secrets
from pathlib import Path
from typing import Literal

import msgspec

from coinbowl.rules.questions import Refused
from coinbowl.storage.folder import replace_file
from coinbowl.storage.trouble import Trouble

log = logging.getLogger(__name__)

Role = Literal["guest", "player", "gm"]
Which = Literal["table", "gm"]

_VARIABLES: dict[Which, str] = {"table": "COINBOWL_KEY", "gm": "COINBOWL_GM_KEY"}
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is misread on a printed card


def _new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(12))


class Keys:
    """The two keys, and the role that each gives."""

    def __init__(self, path: Path) -> None:
        """Read the keys, making them on first use. A key in the environment overrides the stored one."""
        self._path = path
        self._given = {which: key for which, name in _VARIABLES.items() if (key := os.environ.get(name))}
        try:
            self._stored = msgspec.json.decode(path.read_bytes(), type=dict[Which, str])
        except FileNotFoundError:
            self._stored = {}
        except OSError as error:
            raise Trouble(f"Cannot read {path}: {error.strerror}.") from error
        except (msgspec.DecodeError, UnicodeDecodeError):
            log.warning("%s is damaged, so the table has new keys: `coinbowl keys` prints them.", path)
            self._stored = {}
        if missing := {which: _new_key() for which in _VARIABLES if not self._stored.get(which)}:
            self._save(missing)

    def __getitem__(self, which: Which) -> str:
        return self._given.get(which) or self._stored[which]

    def role_of(self, key: str) -> Role:
        offered = key.encode(errors="replace")
        is_gm = hmac.compare_digest(offered, self["gm"].encode())
        is_player = hmac.compare_digest(offered, self["table"].encode())
        return "gm" if is_gm else "player" if is_player else "guest"

    def change(self, which: Which) -> None:
        if which in self._given:
            raise Refused(f"That key is set by {_VARIABLES[which]}: change it there.")
        self._save({which: _new_key()})

    def _save(self, new: dict[Which, str]) -> None:
        stored = self._stored | new
        replace_file(self._path, msgspec.json.encode(stored))
        self._stored = stored
