"""What a large party costs: telling 300 steps with items, and drawing the Packs page."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from coinbowl.rules.roster import MOST_CHARACTERS
from coinbowl.views.chronicle import lines
from coinbowl_web.pages import Renderer
from tests.sitting import Sitting

PARTIES = (8, 20, 60)
STEPS = 300
ROUNDS = 5


def pack(table, carriers):
    """Two characters to each follower, who take items in turn."""
    names = [f"Carrier {number}" for number in range(carriers)]
    table.do("set_house_rules", rules={"load": True})
    for number, name in enumerate(names):
        if number < min(carriers * 2 // 3, MOST_CHARACTERS):
            table.do("add_character", name=name)
        else:
            table.do("set_helper", name=name, kind="follower")
    for number in range(STEPS):
        table.do("take_item", carrier=names[number % carriers], name=f"Thing {number}", size="third")


def seconds(job):
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return statistics.median(times)


def costs(folder, carriers, renderer):
    with closing(Sitting(folder)) as table:
        pack(table, carriers)
        steps = list(table.service.history())[-STEPS:]
        return {
            "telling": seconds(lambda: list(lines(steps, "gm"))),
            "the page": seconds(lambda: renderer.document("packs", table.snapshot, "player")),
        }


def main():
    with tempfile.TemporaryDirectory() as scratch:
        renderer = Renderer()
        found = {carriers: costs(Path(scratch, str(carriers)), carriers, renderer) for carriers in PARTIES}
    for job, base in found[PARTIES[0]].items():
        for carriers in PARTIES:
            cost, party = found[carriers][job], carriers / PARTIES[0]
            print(
                f"{job:>8} with {carriers:>2} carriers: {1000 * cost:6.1f} ms, "
                f"{cost / base:4.1f} times the first, for {party:.1f} times the party"
            )


if __name__ == "__main__":
    main()
