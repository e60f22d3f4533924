"""A slip is mended in one command, and a withdrawn shot never happened."""

from random import Random

import pytest

from coinbowl.rules.actions import AddCharacter, Shoot
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Flip, Owed
from coinbowl.rules.play import Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.ammunition import AddAmmunition
from coinbowl.rules.quiver.bowl import AdjustQuiver, GainArrows, Quivers
from coinbowl.rules.quiver.combat import Combat, Effort
from coinbowl.rules.quiver.perks import Craft
from coinbowl.rules.quiver.search import Search
from coinbowl.rules.quiver.shots import Withdraw
from coinbowl.rules.state import State
from tests.rules.invariants import check_state

ARCHERS = ["Wren", "Bram"]
PERKS = ["still_usable", "lucky_bastard", "one_last_shot", "combat_craft"]


def after(state, *commands):
    for command in commands:
        (play := Play(state, lambda question, now: None)).run(command)
        state = play.state
    return state


def seated(random):
    state = State().change(HouseRules, perks=True, search=random.choice(["all"] * 4 + ["half"]))
    for name in ARCHERS:
        state = after(state, AddCharacter(name, random.randint(2, 6)))
        state = after(state, AddAmmunition(name, "bolts", 2, random.choice([None, None, "none"])))
        if random.random() < 0.3:  # an earlier combat, which the first shot's withdrawal must bring back
            state = after(acted(state, (Shoot(name), ["heads"])), Search())
        # With the other perks, a last coin that proves not to be the lucky one may come to owe a new flip.
        perks = ["lucky_arrow", "lucky_bastard"] if random.random() < 0.3 else random.sample(PERKS, 3)
        state = after(state, AdjustQuiver(name, perks=tuple(perks)))
    return state


def action(random):
    """A command, and the faces of the flips that it comes to owe. Some are left in flight."""
    name, chance = random.choice(ARCHERS), random.random()
    if chance < 0.2:
        return (Craft(name, "arrows") if chance < 0.12 else GainArrows(name, 1)), []
    marks = {mark: random.random() < 0.2 for mark in ("critical", "minimum_damage")}
    shot = Shoot(name, ammunition=random.choice([None, None, "bolts"]), **marks)
    return shot, random.choices(["heads", "tails"], k=random.choice([0, 2, 2, 2]))


def acted(state, *actions):
    for command, faces in actions:
        first = state[Owed].next_id
        state = after(state, command)
        for face in faces:
            state = after(state, *(Flip(face, owed.id) for owed in state[Owed].queue if owed.id >= first))
    return state


def told(state):
    """All of the quiver's state but the flips' ids, which are never used twice."""
    combat = state[Combat]
    efforts = {archer: effort for archer, effort in combat.efforts.items() if effort != Effort()}
    shots = tuple(shot.but(flip=0, number=0) for shot in combat.shots)
    return state[Quivers], combat.but(shots=shots, efforts=efforts), [f.but(id=0) for f in state[Owed].queue]


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.soak) for n in range(2, 20))])
def test_a_withdrawn_shot_leaves_the_state_as_if_it_had_never_been(seed):
    random, compared = Random(seed), 0
    for _ in range(400):
        start = state = seated(random)
        done = []
        for new in (action(random) for _ in range(random.randint(1, 12))):
            try:
                state = acted(state, new)
            except Refused:
                continue
            done.append(new)
        for shot, slip in zip(state[Combat].shots, (a for a in done if isinstance(a[0], Shoot)), strict=True):
            check_state(mended := after(state, Withdraw(shot.flip)))
            try:
                never = acted(start, *(other for other in done if other is not slip))
            except Refused:  # Combat Craft needed that shot, and what was done since stays
                continue
            assert told(mended) == told(never), (done, slip)
            compared += 1
    assert compared > 1000


@pytest.fixture
def two(sit):
    return sit({"Wren": 12, "Bram": 12}, perks=True)


def test_no_shot_on_the_last_arrow_takes_one_last_shots_coin_back_and_closes_the_combat(two):
    two.do("adjust_quiver", character="Wren", bowl=1, perks=["one_last_shot"])
    two.do("shoot")
    two.do("withdraw", flip=1)
    assert (two.coins(), two[Combat].open) == ((1, 0, 0, 0), False)


def test_it_was_brams_leaves_the_shot_that_he_has_in_flight(two):
    two.do("shoot")
    two.do("shoot", character="Bram")
    two.flip("T")
    two.do("note", text="Someone acts.")
    two.do("reassign", flip=1, character="Bram")
    assert (two.coins(), two.coins("Bram"), two.question.id) == ((12, 0, 0, 0), (10, 1, 0, 1), 2)


def test_it_was_brams_makes_him_a_shot_if_he_owes_none_and_is_refused_whole_if_he_cannot(two):
    two.shoot("HT")
    two.do("reassign", flip=1, character="Bram")
    assert (two.coins(), two.coins("Bram")) == ((11, 0, 0, 1), (11, 0, 1, 0))
    two.do("adjust_quiver", character="Bram", bowl=0)
    two.refuses("Bram’s bowl is empty", "reassign", flip=2, character="Bram")


def test_a_critical_that_is_unmarked_owes_its_flip_again(two):
    two.do("adjust_quiver", character="Wren", perks=["lucky_bastard"])
    two.do("shoot", critical=True)
    two.do("correct", critical=False)
    two.flip("T")
    assert two.coins() == (11, 0, 0, 1)


def test_after_the_search_it_is_too_late(two):
    two.shoot("H")
    two.do("search")
    two.refuses("until its combat’s search", "withdraw", flip=1)
