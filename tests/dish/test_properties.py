"""Thousands of seeded commands of every sort, among landings, chores, gaps and restarts."""

from random import Random

import pytest
from msgspec import inspect

from coinbowl.dish import commands as dish_commands
from coinbowl.engine.commands import TurnCommand
from coinbowl.rules.catalogue import kinds_of
from coinbowl.rules.claims import Claims
from coinbowl.rules.happenings import CUES
from coinbowl.rules.play import Command
from coinbowl.rules.quiver.perks import PERKS
from coinbowl.runtime.commands import EndCameraSetUp, Refused, SetDevice
from coinbowl.views.throws import landings
from coinbowl_vision import Floor
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.floor import Passed
from coinbowl_web.pages import Renderer
from tests.player import Player
from tests.rules.invariants import check_state
from tests.sitting import command

RENDERER = Renderer()
COINS = ["Silver", "Copper", "Penny", "Table coin"]
OTHERS = [
    *(kind for kind in kinds_of(Command) if kind.__module__ == dish_commands.__name__),
    *kinds_of(TurnCommand),
    *(SetDevice, EndCameraSetUp),
]
BUTTONS = ["shoot", "shoot", "heads", "tails", "undo", "recover", "next", "archer 2"]


class Fidget(Player):
    """Also tries the commands that are not the rules' own."""

    def any_command(self, snapshot):
        random = self.random
        if random.random() < 0.45:
            wanted = self.command(snapshot)
            return (
                wanted | {"coin": random.choice(COINS)}
                if "coin" in wanted and wanted["type"] != "count_coin"
                else wanted
            )
        kind, landed = random.choice(OTHERS), [verdict.id for verdict in snapshot.verdicts[-4:]]
        known = self._known(snapshot.state) | {
            "coin": [kind.name for kind in snapshot.kinds] or COINS,
            "name": COINS,
            "button": BUTTONS,
            "camera": ["browser"],
            "landing": landed,
            "ammunition": ["arrows", "fire arrows"],
            "question": [waiting.id for waiting in snapshot.waiting],
            "step": [past.step.id for past in snapshot.recent[-1:]],
            "version": [snapshot.version],
            "piles": [pile[0].id for pile in getattr(snapshot.chore, "piles", ())[:1]],
        }
        wanted = {"type": kind.__struct_config__.tag, **self._struct(inspect.type_info(kind), known)}
        if "was" in wanted:
            wanted["was"] = random.choice(["heads", "tails", "nothing", 2, 4])
        return wanted


def something_lands(table, random):
    """Gives how many things did."""
    match random.choice(["coins"] * 6 + ["dice"] * 2 + ["passed", "cleared", "gap"]):
        case "coins":
            faces = random.choices("HT?", [4, 4, 1], k=random.choice([1, 1, 1, 2, 5]))
            dice = [("d20", random.choice([20, 7, None]))] if random.random() < 0.2 else []
            how = random.choice([{}] * 8 + [{"by_hand": True}, {"rivals": ("Copper",)}, {"moving": True}])
            doubt = random.choice([None] * 12 + ["nudge", "hidden", "gap", "laid"])
            table.land(faces, kind=random.choice(COINS), doubt=doubt, dice=dice, **how)
            return len(faces) + len(dice)
        case "dice":
            kinds = random.choices([*NUMBERS, "d6", "d20"], k=random.randint(1, 3))
            table.throw(*((kind, random.choice([*NUMBERS[kind], None])) for kind in kinds))
            return len(kinds)
        case "passed":
            table.see(Floor(passed=(Passed(table.now, "unknown", "unnamed", 9, 9, 9),), size=(64, 48)))
            return 1
        case what:
            table.see(Floor(fault="It has gone quiet.") if what == "gap" else Floor())
            return 0


def stored(table):
    """All that a command may change."""
    snapshot, purse, file = table.snapshot, table.service.purse, table.data.settings
    game = snapshot.version, snapshot.state, snapshot.waiting, snapshot.rolls, snapshot.trays
    return game, purse.looks(), purse.bag.looks, snapshot.settings, file.exists() and file.read_text()


def check_dish(table, seen):
    snapshot = table.snapshot
    check_state(snapshot.state)
    seen.update(verdict.id for verdict in snapshot.verdicts)
    assert all(one.why.endswith((".", "?", "”")) for one in landings(snapshot))
    assert {claim.coin for claim in snapshot.state[Claims].all} <= {kind.name for kind in snapshot.kinds}
    assert set(table.kinds) <= CUES.keys()
    assert "went wrong" not in (table.notice or "")


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.soak) for n in range(3, 40))]
)
def test_every_command_is_whole_or_nothing_and_every_landing_has_a_verdict(sit, seed):
    random = Random(seed)
    rules = {"real_dice": True, "free_rolls": True, "perks": True, "hands_free": seed % 4 == 3}
    table = sit({"Wren": 150, "Bram": 150}, settings={"mount": [None, "above", "below"][seed % 3]}, **rules)
    table.claim(Wren="Silver", Bram="Copper").do("adjust_quiver", character="Wren", perks=list(PERKS))
    table.do("add_ammunition", character="Wren", name="fire arrows", count=20)
    player, table.dice.random, seen, landed = Fidget(random), random, set(), 0
    table.service.attach_camera(lambda: None, "usb:0")
    for number in range(250):
        table.wait(random.choice([0, 0.3, 1, 3, 20]))
        check_dish(table, seen)
        if random.random() < 0.35:
            landed += something_lands(table, random)
            table.wait(3 if random.random() < 0.8 else 0)
            continue
        table.wait(3 if table.floor.settling else 0)
        table.do("set_time", now="2030-01-01T19:00:00Z", offer=True)
        table.wait(0.7)
        check_dish(table, seen)
        before, wanted = stored(table), player.any_command(table.snapshot)
        try:
            table.send(command(wanted.pop("type"), **wanted))
        except Refused:
            assert stored(table) == before, wanted
        if number % 3 == 0:
            RENDERER.event(random.choice(["play", "throws", "display", "coins"]), table.snapshot, "gm")
        if number % 100 > 95:
            table.wait(3)
            check_dish(table, seen)
            live = table.snapshot
            table.restart()
            table.service.attach_camera(lambda: None, "usb:0")
            assert (table.snapshot.state, table.snapshot.kinds) == (live.state, live.kinds)
    table.wait(3)
    check_dish(table, seen)
    assert len(seen) == landed
