"""The thread that makes backups: at start-up, every so often, and on the way out."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

from coinbowl.storage import backups
from coinbowl_vision import Purse

log = logging.getLogger(__name__)

BACKUP_SECONDS = 15 * 60


class Copier:
    """`journal` gives the open campaign's, and `warn` is told of a backup that failed."""

    def __init__(self, journal: Callable[[], Path], purse: Purse, warn: Callable[[str], None]) -> None:
        self._journal, self._purse, self._warn = journal, purse, warn
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        before, stopped = self._journal(), False
        self._copy(before)
        while not stopped:
            stopped = self._stopping.wait(BACKUP_SECONDS)
            now = self._journal()
            for journal in {before, now}:  # the campaign left since last time has new steps too
                self._copy(journal)
            before = now

    def _copy(self, journal: Path) -> None:
        try:
            backups.back_up(journal)
            self._purse.back_up()
        except Exception as error:
            log.warning(warning := f"No backup was made. {error}")
            self._warn(warning)
