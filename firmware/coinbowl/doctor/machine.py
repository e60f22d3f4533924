"""The computer under examination. The checks learn of it only through here, so a test can be any Pi."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from coinbowl.runtime import network


def _output(*command: str) -> str | None:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=10, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.strip()


@dataclass(frozen=True)
class Machine:
    """What the doctor can ask of the computer that it runs on. A test gives it another."""

    root: Path = Path("/")
    output: Callable[..., str | None] = _output  # of a command, or None if it is missing or fails
    load: Callable[[str], object] = import_module
    local_name: Callable[[], str] = network.local_name
    wanted_name: Callable[[], str] = network.wanted_name

    def read(self, path: str | Path) -> str:
        try:
            return (self.root / path).read_text(errors="replace").strip("\0\n")
        except OSError:
            return ""

    @property
    def model(self) -> str:
        return self.read("proc/device-tree/model")

    @property
    def is_pi(self) -> bool:
        return "Raspberry Pi" in self.model

    def is_running(self, unit: str) -> bool:
        return self.output("systemctl", "is-active", unit) == "active"
