"""kill -9 at random moments of play, teaching and saving settings."""

import multiprocessing
import os
import signal
from contextlib import closing, suppress
from itertools import count
from random import Random

import pytest

from coinbowl.rules.claims import Claims
from coinbowl.runtime.commands import Refused
from coinbowl.storage import backups, settings
from coinbowl.storage.journal import Journal
from coinbowl.views.tally import tally
from coinbowl_vision import Purse, is_unnamed
from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.pictures import jpeg
from coinbowl_vision.virtual.dish import DEMO_COIN, VirtualDish
from tests.player import Player
from tests.product.running import serve
from tests.rules.invariants import check_state
from tests.sitting import EVERY_SYSTEM, Sitting, command, disc_showing


def test_a_coin_that_a_browsers_camera_saw_is_there_after_a_kill(tmp_path):
    (dish := VirtualDish(1, Pace(lambda: 0.0, lambda seconds: None))).teach(Purse(tmp_path / "coins"))
    with serve(tmp_path, "--camera", "browser", "--mount", "above") as table:
        table.do("add_character", name="Wren", arrows=12)
        table.do("claim_coin", character="Wren", coin=DEMO_COIN)
        for frame in range(600):
            if frame == 20:
                dish.toss()
            assert table.ask("POST", f"/api/frames?time={frame / 30}", jpeg(dish.read()))[0] == 204
            if (wren := table.state["characters"][0])["kept"] + wren["lost"]:
                break
        table.stop(kill=True)
    with serve(tmp_path) as table:
        assert (table.state["characters"], wren["bowl"]) == ([wren], 11)


def test_the_tally_and_an_owed_flip_are_as_they_were(tmp_path):
    with serve(tmp_path) as table:
        table.do("add_character", name="Wren", arrows=12)
        table.do("shoot")
        table.do("flip", result="heads")
        _, before = table.do("shoot")
        table.stop(kill=True)
    with serve(tmp_path) as table:
        assert table.state == {**before, "latest": []}
        assert before["question"]["kind"] == "flip"


def throw(table, random):
    """Dice for the roll that waits for them, or else a claimed coin."""
    if asked := next((question for question in tally(table.snapshot).questions if question.to_throw), None):
        table.throw(*(random.randint(1, 6) for _ in range(asked.to_throw)))
    elif table[Claims].all:
        table.land(random.choice("HT"), kind=table[Claims].all[0].coin)
    elif table.snapshot.kinds:
        table.do("claim_coin", character="Wren", coin=table.snapshot.kinds[-1].name)


def live(folder, seed, discs, acknowledge):
    """Play for ever, and tell each thing once it is done."""
    table, random = Sitting(folder), Random(seed)
    player = Player(random)
    table.service.attach_camera(lambda: None)
    for number in count():
        chore, name = random.random(), f"{seed}-{number}"
        if chore < 0.1:
            acknowledge.send(("teaching", name))
            if len(table.snapshot.kinds) > 2:
                table.do("forget_coin", coin=table.snapshot.kinds[0].name)
            table.service.purse.teach_all(discs, kind=name)
            acknowledge.send(("taught", name))
        elif chore < 0.2:
            acknowledge.send(("saving", mount := random.choice(["above", "below"])))
            table.do("set_device", mount=mount, mute=mount == "above")
            acknowledge.send(("saved", mount))
        elif chore < 0.22:
            backups.back_up(table.journal.path)
        elif chore < 0.35:
            version = table.snapshot.version
            with suppress(Refused):
                throw(table, random)
            acknowledge.send(("thrown", table.snapshot.version if table.snapshot.version > version else 0))
        else:
            wanted, version, done = player.command(table.snapshot), table.snapshot.version, None
            with suppress(Refused):  # though a throw that it ends may yet be a step
                table.send(command(wanted.pop("type"), **wanted, id=name))
                done = (name, table.snapshot.version) if table.snapshot.version > version else None
            acknowledge.send(("played", done))


def cut_short(folder, seed, discs):
    """What a table had acknowledged by the time that it was killed."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=live, args=[folder, seed, discs, theirs])
    process.start()
    theirs.close()
    random = Random(seed)
    heard = [ours.recv() for _ in range(random.randrange(30))]
    process.join(random.uniform(0, 0.02))  # so that the kill falls anywhere, start-up included
    os.kill(process.pid, signal.SIGKILL)
    process.join()
    with closing(ours), suppress(EOFError):
        while True:
            heard.append(ours.recv())
    assert process.exitcode == -signal.SIGKILL
    return heard


@pytest.mark.parametrize("kills", [10, pytest.param(500, marks=pytest.mark.soak)])
def test_every_acknowledged_step_is_there_and_none_is_half_there(sit, kills):
    table = sit({"Wren": 100, "Bram": 100}, real_dice=True, **EVERY_SYSTEM)
    discs = [(disc_showing(face), face) for face in ("heads", "tails")]
    steps = 0
    for seed in range(kills):
        table.close()
        heard = cut_short(table.data.path, seed, discs)
        table.restart()
        check_state(table.snapshot.state)
        assert [campaign.damaged for campaign in table.snapshot.campaigns] == [False]
        with closing(Journal(table.journal.path, "ro")) as journal:
            for name, version in (what for kind, what in heard if kind == "played" and what):
                assert (journal.has_command(name), table.snapshot.version >= version) == (True, True)
                steps += 1
        assert all(version <= table.snapshot.version for kind, version in heard if kind == "thrown")
        assert all(kind.heads and kind.tails for kind in table.snapshot.kinds if not is_unnamed(kind.name))
        lessons = [told for told in heard if told[0] in ("teaching", "taught")]
        if lessons and lessons[-1][0] == "taught":
            assert lessons[-1][1] in [kind.name for kind in table.snapshot.kinds]
        stored, saves = settings.load(table.data.settings), [t for t in heard if t[0] in ("saving", "saved")]
        assert stored.mute == (stored.mount == "above")
        if saves and saves[-1][0] == "saved":
            assert stored.mount == saves[-1][1]
    assert steps > kills
