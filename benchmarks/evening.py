"""Eight hours of play, run fast: every frame of the virtual bowl, ten coins taught, and 12 phones."""

import json
import multiprocessing
import socket
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.listeners import Listeners
from coinbowl.cli.wired import WiredService
from coinbowl.rules.owed import Owed
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.runtime.commands import Refused, decode
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.settings import Settings
from coinbowl_vision import Purse, VirtualBowl
from coinbowl_web.server import Server

HOURS = 8
SHOT_EVERY = 30  # seconds
PAGES = ["play"] * 6 + ["stalk"] * 3 + ["display", "characters", "camera"]


class FastForward:
    """The bowl's pace and the table's clock. It waits for nothing but the next thing to be played."""

    def __init__(self):
        self.now = self._allowed = 0.0
        self._changed = threading.Condition()

    def elapsed(self):
        return self.now

    def wait_until(self, seconds):
        self.now = seconds
        if seconds >= self._allowed:
            with self._changed:
                self._changed.notify_all()
                self._changed.wait_for(lambda: seconds < self._allowed, 1)

    def run(self, seconds):
        with self._changed:
            self._allowed += seconds
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.now >= self._allowed)


def teach(folder):
    from tests.vision import mint  # here, so that the measured process holds only the product

    purse = Purse(folder)
    VirtualBowl().teach(purse)
    for kind in range(9):
        mint.teach(purse, f"Coin {kind}", mint.coin(kind), looks=10)


def listen(port, key):
    with closing(Listeners(port, [(f"/live/{page}", key) for page in PAGES])) as phones:
        while True:
            list(phones.events(None))


def resources():
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    now, peak = (int(status[name].split()[0]) * 1024 / 1e6 for name in ("VmRSS", "VmHWM"))
    return now, peak, int(status["Threads"]), len(list(Path("/proc/self/fd").iterdir()))


def play(service, bowl, pace):
    def do(kind, **fields):
        with suppress(Refused):
            service.send(decode(json.dumps({"type": kind, **fields}).encode()))

    do("set_house_rules", rules={"stalk": True})
    do("add_character", name="Wren", arrows=20)
    do("add_character", name="Bram", arrows=20)
    first, asks = None, 0
    for shot in range(1, HOURS * 3600 // SHOT_EVERY + 1):
        do("shoot", character="Wren")
        bowl.toss()
        pace.run(SHOT_EVERY)
        service.camera_picture()
        service.writer.ask(lambda: None).result()
        if service.snapshot.state[Owed].queue:
            asks += 1
            do("flip", result="heads")
        do("stalk_on")
        if shot % 10 == 0:
            do("search")
            do("gain_arrows", character="Wren", count=max(1, 20 - service.snapshot.state[Quivers][0].bowl))
            do("abandon_stalk")
            do("begin_stalk", character="Bram")
        if shot * SHOT_EVERY % 3600 == 0:
            now, peak, threads, files = resources()
            first = first or now
            print(
                f"hour {shot * SHOT_EVERY // 3600}: {now:.0f} MB ({now / first:.2f} times the first hour's), "
                f"peak {peak:.0f} MB, {threads} threads, {files} files, {shot} shots, {asks} asked",
                flush=True,
            )


def main():
    spawn, pace = multiprocessing.get_context("spawn"), FastForward()
    with tempfile.TemporaryDirectory() as scratch:
        data, bowl = DataFolder(Path(scratch)), VirtualBowl(1, pace)
        teacher = spawn.Process(target=teach, args=[data.coins])
        teacher.start()
        teacher.join()
        listener = socket.create_server(("127.0.0.1", 0))
        with (
            WiredService(data, Settings(), clock=pace.elapsed) as service,
            closing(Server(service, listener)) as server,
        ):
            assert len(service.snapshot.kinds) == 10
            service.attach_camera(lambda: bowl)
            service.start()
            server.start()
            phones = spawn.Process(target=listen, args=[listener.getsockname()[1], service.keys["table"]])
            phones.start()
            try:
                pace.run(5)
                play(service, bowl, pace)
            finally:
                phones.kill()


if __name__ == "__main__":
    main()
