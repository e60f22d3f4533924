"""What a long campaign costs: a command, an undo and a start-up, at 100,000 steps against 1,000."""

import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.sitting import Sitting

SIZES = (1_000, 10_000, 100_000)
ROUNDS = 300


def campaign(folder, steps):
    """Combats of five shots and a search, each stored as the table stores it."""
    table = Sitting(folder)
    table.do("add_character", name="Wren", arrows=20)
    journal = table.journal
    journal.pragma("synchronous = OFF")  # only while it is being filled
    while table.snapshot.version < steps:
        for face in "HTHHT":
            table.do("shoot", id=f"{table.snapshot.version:x}")
            table.flip(face)
        table.do("search")
        table.wait(60)
        table.do("gain_arrows", character="Wren", count=2)
    return table


def seconds(job, clock=time.perf_counter):
    start = clock()
    job()
    return clock() - start


def main():
    with tempfile.TemporaryDirectory(dir=".") as scratch, ExitStack() as opened:
        tables = {n: opened.enter_context(closing(campaign(Path(scratch, str(n)), n))) for n in SIZES}
        costs = {(job, size): [] for job in ("command", "undo", "start-up") for size in SIZES}
        for _ in range(5):
            for size, table in tables.items():
                costs["start-up", size].append(seconds(table.restart, time.process_time))
        for number in range(ROUNDS):  # in turn, so that a busy moment falls on every size alike
            for size, table in tables.items():
                costs["command", size].append(
                    seconds(lambda t=table, n=number: t.do("shoot", id=f"round {n}"))
                )
                costs["undo", size].append(seconds(lambda t=table: t.do("undo")))
    for (job, size), times in costs.items():
        cost, base = statistics.median(times), statistics.median(costs[job, SIZES[0]])
        print(f"{job:>8} at {size:>7,} steps: {1000 * cost:8.2f} ms, {cost / base:6.2f} times the first")


if __name__ == "__main__":
    main()
