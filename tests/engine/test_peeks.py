"""An undo cannot make a player forget a secret, so the GM's chronicle tells of it."""

from contextlib import suppress
from random import Random

import pytest

from coinbowl.rules.golden_fields.enemies import EnemyWritten
from coinbowl.rules.hunt.hunting import OmenClosed, PreyFound, TrailRead
from coinbowl.rules.stalk.chase import AnimalSeen, StalkEnded, Stalking, Tracked, TrailsKept
from coinbowl.runtime.commands import Refused
from coinbowl.views.hunt.page import hunt
from coinbowl.views.peeks import secret_shown
from tests.player import Player
from tests.rules.plain import begin, chase, lay_out_plain, walk
from tests.sitting import EVERY_SYSTEM, command


def traces(table):
    return [peek.secret for peek in table.service.peeks(0, 2**62)]


def undo(table, *, gm=False):
    table.send(command("undo"), gm=gm)


@pytest.fixture
def lucy(sit):
    table = sit({"Lucy": 12}, stalk=True)
    table.sheet("Lucy", hunt_as="nature")
    table.do("form_party", leader="Lucy", region="The Tanglewood")
    lay_out_plain(table)
    return table


def test_walking_up_on_the_hidden_animal(lucy):
    begin(lucy, track=11, distance=3, direction=1)
    lucy.do("creep", {"creep": 20, "direction": 1, "run": 4})
    walk(lucy, 1)
    undo(lucy)
    assert traces(lucy) == []
    walk(lucy, 6)
    assert chase(lucy).in_sight
    undo(lucy)
    assert ["20 yards to the north" in trace for trace in traces(lucy)] == [True]


def test_reading_the_preys_name_and_then_changing_a_die(lucy):
    lucy.do("set_house_rules", rules={"real_dice": True})
    for known_already in (False, True):
        lucy.do("hunt")
        lucy.answer([1, 1, 1])
        lucy.answer([1])
        step = lucy.snapshot.recent[-1].step.id
        lucy.send(command("correct_die", step=step, roll=0, die=0, face=6), gm=False)
        assert ["Red deer" in trace for trace in traces(lucy)] == [True] * (1 + known_already)
        assert lucy.question is None
        lucy.do("close_omen", omen=1 + known_already, follow=True)


def test_undoing_the_gms_answer(lucy):
    lucy.do("hunt", {"hunt": [1, 1, 2]})
    lucy.do("read_trail", character="Lucy", question="Is it near?")
    lucy.answer("no")
    undo(lucy)
    assert traces(lucy) == ["the GM’s answer (“Lucy asks “Is it near?” The answer is no.”)"]


@pytest.mark.parametrize(
    ("solo", "gm", "left"), [(True, True, 1), (True, False, 1), (False, True, 0), (False, False, 0)]
)
def test_giving_a_stalk_up_shows_the_animal_to_someone_who_plays_alone(lucy, solo, gm, left):
    lucy.do("set_house_rules", rules={"solo": solo, "aims": 2})
    begin(lucy)
    lucy.do("abandon_stalk")
    undo(lucy, gm=gm)
    assert len(traces(lucy)) == left


def test_someone_who_plays_alone_sees_no_omens_creature(lucy):
    lucy.do("set_house_rules", rules={"solo": True})
    lucy.do("hunt", {"hunt": [1, 2, 3], "creature": 1})
    assert "Red deer" not in lucy.told(gm=True) + repr(hunt(lucy.snapshot, "gm"))


def shows_a_secret(past):
    """By what the facts mean, which `secret_shown` knows nothing of."""
    facts, kinds = past.step.record.facts, set(map(type, past.step.record.facts))
    stalked = past.before[Stalking].open
    return (
        bool(kinds & {PreyFound, TrailRead, TrailsKept})
        or any(isinstance(fact, OmenClosed) and fact.followed for fact in facts)
        or bool(stalked and not stalked.in_sight and AnimalSeen in kinds)
    )


def may_show_one(past):
    kinds = set(map(type, past.step.record.facts))
    named_for_it = any(
        isinstance(fact, EnemyWritten) and fact.enemy.name == fact.enemy.weakness
        for fact in past.step.record.facts
    )
    return (
        named_for_it
        or bool(kinds & {AnimalSeen, Tracked, StalkEnded})
        or any(a.question.character == -1 for a in past.step.record.answers)
    )


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.soak) for n in range(2, 30))])
def test_in_random_play_every_step_that_shows_a_secret_is_noticed_and_no_plain_one(sit, seed):
    table, random = sit({"Wren": 60}, **EVERY_SYSTEM), Random(seed)
    player, table.dice.random, secrets = Player(random), random, 0
    table.sheet("Wren", hunt_as="nature", intuition=16)
    table.do("form_party", leader="Wren", edges=6, region="Sallow Fen")
    telling = ["stalk_on"] * 6 + ["hunt", "begin_stalk", "shoot", "keep_trails"]
    for _ in range(300):
        version, wanted = table.snapshot.version, player.command(table.snapshot)
        if not table.question and random.random() < 0.6:
            wanted = {"type": random.choice(telling)}
        if wanted["type"] not in ("set_house_rules", "write_creature"):
            with suppress(Refused):
                table.send(command(wanted.pop("type"), **wanted))
        for past in (past for past in table.snapshot.recent if past.step.id > version):
            noticed = bool(secret_shown(table.snapshot, past, gm=False))
            assert noticed == shows_a_secret(past) or (noticed and may_show_one(past)), past.step
            secrets += noticed
    assert secrets > 3
