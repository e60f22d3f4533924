"""Thousands of seeded random commands."""

from random import Random

import pytest

from coinbowl.rules.owed import Owed
from coinbowl.rules.quiver.perks import PERKS
from coinbowl.runtime.commands import Refused
from coinbowl.views.sentences import sentences
from coinbowl_web.pages import PAGES, Renderer
from tests.player import Player
from tests.rules.invariants import check_state, check_step
from tests.sitting import EVERY_SYSTEM, command

RENDERER = Renderer()


def attempt(table, wanted):
    before = table.snapshot
    try:
        table.send(command(wanted.pop("type"), **wanted))
    except Refused as refusal:
        assert str(refusal).endswith((".", "?", "”")) or "waiting for an answer" in str(refusal)
        assert (table.snapshot.state, table.snapshot.version) == (before.state, before.version)


def play(table, seed, commands):
    random = Random(seed)
    player, table.dice.random = Player(random), random
    for number in range(commands):
        before, wanted = table.snapshot, player.command(table.snapshot)
        attempt(table, dict(wanted))
        after = table.snapshot
        check_state(after.state)
        steps = [past for past in after.recent if past.step.id > before.version]
        for past in steps:
            check_step(past)
            assert sentences(past, gm=False)
        is_one_deed = len(steps) == 1 and wanted["type"] != "open_map"  # which Undo passes over
        if is_one_deed and not after.waiting and random.random() < 0.1:
            table.do("undo")
            assert table.snapshot.state == before.state
        if number % 5 == 0:
            RENDERER.event(random.choice(list(PAGES)), after, random.choice(["guest", "player", "gm"]))
        if number % 100 == 99:
            live = table.snapshot
            table.restart()
            assert table.snapshot.state == live.state
            assert [w.pending for w in table.snapshot.waiting] == [w.pending for w in live.waiting]
    return player


def wind_down(table, player):
    """Every open question can be answered or else cancelled, and every owed flip can be made."""
    for _ in range(2000):
        if (asked := table.question) is None:
            break
        version = table.snapshot.version
        attempt(table, player.reply(asked))
        if table.snapshot.version == version:
            assert asked.kind != "flip"
            table.do("cancel", question=asked.id)
    assert (table.snapshot.waiting, table[Owed].queue) == ((), ())


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.soak) for n in range(8, 120))]
)
def test_random_play_keeps_every_promise(sit, seed):
    table = sit({"Wren": 30, "Bram": 12}, real_dice=seed % 2 == 1, **EVERY_SYSTEM)
    if seed % 4 < 2:  # chance alone would seldom earn these
        table.do("adjust_quiver", character="Wren", perks=list(PERKS), bowl=4)
        table.sheet("Wren", hunt_as="nature", hunters_mark=True, intuition=16)
        table.do("form_party", leader="Wren", edges=6, region="Sallow Fen")
    wind_down(table, play(table, seed, 600))
