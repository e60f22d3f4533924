"""Eight hours of play, run fast: a browser's frames, claimed coins, dice, ten kinds taught, and 12 phones."""

import http.client
import json
import multiprocessing
import socket
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.listeners import Listeners
from coinbowl.cli.wired import WiredService
from coinbowl.rules.hunt.hunting import HuntRolled
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.quiver.shots import ShotFired
from coinbowl.runtime.commands import Refused, decode
from coinbowl.storage.certificate import ensure_certificate
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.settings import Settings
from coinbowl.views.tally import tally
from coinbowl_vision import Purse
from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.pictures import jpeg
from coinbowl_vision.virtual.dish import DEMO_COIN, VirtualDish
from coinbowl_web.server import Server

HOURS = 8
TURN = 30  # seconds. Each has a shot, and every tenth a search and a hunt instead
BUSY = 4  # seconds of a turn in which frames come 15 times a second, and not twice
PAGES = ["play"] * 6 + ["stalk"] * 3 + ["display", "characters", "camera"]


class Clock:
    now = 0.0


def teach(data):
    from tests.vision import mint  # here, so that the measured process holds only the product

    purse = Purse(data.coins)
    VirtualDish().teach(purse)
    for kind in range(9):
        mint.teach(purse, f"Coin {kind}", mint.coin(kind), looks=10)
    ensure_certificate(data.certificate, ["localhost"])


def listen(port, key):
    with closing(Listeners(port, [(f"/live/{page}", key) for page in PAGES])) as phones:
        while True:
            list(phones.events(None))


def film(port, key, pipe):
    """The phone over the dish. For each turn it is told how many dice to throw, or none for a coin."""
    dish, number, last = VirtualDish(1, Pace(lambda: 0.0, lambda seconds: None)), 0, (None, b"")
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        while True:
            dish.throw_dice(dice) if (dice := pipe.recv()) else dish.toss()
            for tick in range(30 * TURN):
                frame, number = dish.read(), number + 1
                if tick % (2 if tick < 30 * BUSY else 15) == 0:
                    last = last if frame is last[0] else (frame, jpeg(frame, 85))
                    headers = {"Authorization": f"Bearer {key}"}
                    connection.request("POST", f"/api/frames?time={number / 30}", last[1], headers)
                    assert connection.getresponse().read() == b""
            pipe.send(None)


def resources():
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    now, peak = (int(status[name].split()[0]) * 1024 / 1e6 for name in ("VmRSS", "VmHWM"))
    return now, peak, int(status["Threads"]), len(list(Path("/proc/self/fd").iterdir()))


def play(service, phone):
    def do(kind, **fields):
        with suppress(Refused):
            service.send(decode(json.dumps({"type": kind, **fields}).encode()))

    do("set_house_rules", rules={"stalk": True, "real_dice": True})
    do("add_character", name="Wren", arrows=20)
    do("claim_coin", character="Wren", coin=DEMO_COIN)
    do("edit_character", character="Wren", sheet={"hunt_as": "nature"})
    do("form_party", leader="Wren", region="Sallow Fen")
    first, asks = None, 0
    for turn in range(1, HOURS * 3600 // TURN + 1):
        if turn % 10 == 0:
            do("search")
            do("gain_arrows", character="Wren", count=max(1, 20 - service.snapshot.state[Quivers][0].bowl))
            do("hunt")
        phone.send(3 * (turn % 10 == 0))
        phone.recv()
        Clock.now += 3  # the table's own time runs slower, or it would take the phone for gone
        service.camera_picture()
        while asked := tally(service.snapshot).question:
            asks += (
                asked.kind == "flip" or asked.prompt.endswith("Whose shot was that?") or asked.to_throw > 0
            )
            if asked.kind == "flip":
                do("flip", result="heads")
            else:
                do(
                    "confirm_dice" if asked.to_confirm else "answer" if asked.kind == "roll" else "cancel",
                    question=asked.id,
                )
        if turn * TURN % 3600 == 0:
            now, peak, threads, files = resources()
            first, kinds = (
                first or now,
                [type(fact) for past in service.history() for fact in past.step.record.facts],
            )
            print(
                f"hour {turn * TURN // 3600}: {now:.0f} MB ({now / first:.2f} times the first hour's), "
                f"peak {peak:.0f} MB, {threads} threads, {files} files; of {turn} throws, "
                f"{kinds.count(ShotFired)} shots, {kinds.count(HuntRolled)} hunts, {asks} asked",
                flush=True,
            )


def main():
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as scratch:
        teacher = spawn.Process(target=teach, args=[data := DataFolder(Path(scratch))])
        teacher.start()
        teacher.join()
        listener = socket.create_server(("127.0.0.1", 0))
        port = listener.getsockname()[1]
        with (
            WiredService(data, Settings(mount="above"), clock=lambda: Clock.now) as service,
            closing(Server(service, listener)) as server,
        ):
            assert len(service.snapshot.kinds) == 10
            service.attach_camera(service.cameras.opener("browser"), "browser")
            service.start()
            server.add_https(socket.create_server(("127.0.0.1", 0)), data.certificate)
            server.start()
            (ours, theirs), seat = spawn.Pipe(), [port, service.keys["table"]]
            others = [
                spawn.Process(target=listen, args=seat),
                spawn.Process(target=film, args=[*seat, theirs]),
            ]
            for other in others:
                other.start()
            try:
                play(service, ours)
            finally:
                for other in others:
                    other.kill()


if __name__ == "__main__":
    main()
