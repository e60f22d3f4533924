"""How long a shot waits while a long campaign is imported or switched to, and what its chronicle costs."""

import io
import statistics
import tempfile
import threading
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.journal import seconds
from coinbowl.views.chronicle import chronicle
from tests.sitting import Sitting, command

SIZES = (20_000, 300_000)
STEPS_AN_EVENING = 240


def exported(folder, entries):
    """One real combat, stored over and over with new flips and dates."""
    with closing(Sitting(folder)) as table:
        table.do("add_character", name="Wren", arrows=20)
        table.shoot("H")
        table.do("search")
        _, shot, flip, search = table.journal.entries()
        start = datetime.now(UTC)

        def combats():
            for number in range(2, entries // 3 + 1):
                date = (start + timedelta(days=number * 3 // STEPS_AN_EVENING)).isoformat()
                for entry in (shot, flip, search):
                    yield entry._replace(time=date, body=entry.body.replace('"flip":1', f'"flip":{number}'))

        table.journal.append(combats())
        table.service.export_campaign(file := io.BytesIO())
    return file


def beside_shots(table, work):
    """The work's time, and the longest that a command waited meanwhile."""
    worker, waits, start = threading.Thread(target=work), [], time.perf_counter()
    worker.start()
    while worker.is_alive():
        waits.append(seconds(lambda: table.service.send(command("note", text="A step."))))
        worker.join(0.05)
    return time.perf_counter() - start, max(waits)


def trial(size):
    with tempfile.TemporaryDirectory(dir=".") as scratch, closing(Sitting(Path(scratch, "here"))) as table:
        file, service = exported(Path(scratch, "there"), size), table.service
        table.start()
        timings = {"import": beside_shots(table, lambda: service.import_campaign(file))}
        long = table.snapshot.campaign.name
        service.send(command("switch_campaign", campaign="Our campaign"))
        switch = command("switch_campaign", campaign=long)
        timings["switch"] = beside_shots(table, lambda: service.send(switch))
        for job, (took, waited) in timings.items():
            print(f"{job} of {size:,}: {took:.1f} s; waited {1000 * waited:.0f} ms, {waited / took:.1%}")
        evening = table.snapshot.bookmarks[-1].evening - 2
        views = [
            seconds(lambda: chronicle(service.snapshot, service.history, "gm", evening)) for _ in range(9)
        ]
        print(f"a full evening's chronicle, of {size:,}: {1000 * statistics.median(views):.0f} ms")


if __name__ == "__main__":
    for size in SIZES:
        trial(size)
