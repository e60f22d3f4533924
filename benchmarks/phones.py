"""How soon a step reaches 12 pages that have a stalk's map open, from its commit to the last byte."""

import multiprocessing
import re
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.listeners import Listeners
from coinbowl.storage.journal import Journal
from tests import showcase
from tests.phones import Hosted
from tests.sitting import Sitting

PHONES = ["gm", "guest", *["player"] * 10]  # a page is rendered once for each role
STEPS = 300
VERSION = re.compile(rb'data-step=\\"(\d+)|"version":(\d+)')


def listen(port, wanted, pipe):
    """For each version in turn, send back when each phone had it."""
    with closing(Listeners(port, wanted)) as phones:
        arrivals = {}
        while True:
            for _, event, at in phones.events(None):
                if found := VERSION.search(event):
                    times = arrivals.setdefault(int(found[1] or found[2]), [])
                    times.append(at)
                    if len(times) == len(wanted):
                        pipe.send(times)


def delays(table, hosted, path):
    commits, append = [], Journal.append
    journal = table.journal
    journal.append = lambda entries: (append(journal, entries), commits.append(time.monotonic()))[0]
    ours, theirs = multiprocessing.Pipe()
    wanted = [(path, hosted.key(role)) for role in PHONES]
    phones = multiprocessing.get_context("spawn").Process(target=listen, args=[hosted.port, wanted, theirs])
    phones.start()
    ours.recv()
    found = []
    for step in range(STEPS):
        # The widest move, so that the most hexes can be tapped.
        table.do("undo") if step % 2 else table.do("stalk_on", {"track": 1, "stride": 6})
        found += [1000 * (at - commits[-1]) for at in ours.recv()]
    phones.kill()
    phones.join()
    return statistics.median(found), statistics.quantiles(found, n=100)[-1]


def main():
    with tempfile.TemporaryDirectory() as scratch, closing(Sitting(Path(scratch))) as table:
        showcase.stage(table)
        with closing(Hosted(table)) as hosted:
            results = {path: delays(table, hosted, path) for path in ("/api/events", "/live/stalk")}
    for path, (median, slowest) in results.items():
        ratio = slowest / results["/api/events"][1]
        print(
            f"{path}: median {median:.1f} ms, 99th percentile {slowest:.1f} ms ({ratio:.1f} times bare JSON)"
        )


if __name__ == "__main__":
    main()
