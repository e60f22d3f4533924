"""In the demo, the virtual dish does whatever the page asks a player to do with the coins."""

import pytest

from coinbowl.cli.demo import set_up
from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.virtual.dish import VirtualDish
from coinbowl_vision.watcher import Watcher


class Demo:
    """The test plays the camera's thread, so that it holds the clock."""

    def __init__(self, table):
        self.table = table
        self._dish = VirtualDish(1, Pace(lambda: table.now, table.wait))
        set_up(table.service, self._dish)
        self._watcher = Watcher(table.service.purse)

    def do(self, kind, **fields):
        self.table.do(kind, **fields)
        for _ in range(110):
            self._watcher.dice = self.table.service.lookout.dice
            self.table.see(self._watcher.see(self._dish.read(), self.table.now))


@pytest.fixture
def demo(sit):
    return Demo(sit({}, settings={"mount": "above"}))


def test_its_button_throws_each_archers_coin_which_is_their_shot(demo):
    for _ in range(2):
        demo.do("throw_virtual_coin")
    assert [demo.table.coins(name)[:2] for name in ("Wren", "Bram")] == [(11, 0), (19, 0)]


def test_shoot_throws_that_archers_own_coin(demo):
    demo.do("shoot", character="Bram")
    assert [demo.table.coins(name)[:2] for name in ("Wren", "Bram")] == [(12, 0), (19, 0)]


def test_a_coin_that_it_has_never_seen_is_asked_about(demo):
    demo.do("throw_virtual_coin", stranger=True)
    assert demo.table.question.prompt == "Whose shot was that?"


def test_it_throws_the_whole_set_as_a_free_roll(demo):
    demo.do("throw_virtual_dice")
    kinds = [die.kind for die in demo.table.snapshot.rolls[-1].dice]
    assert {"d4", "d6", "d8", "d100", "d12", "d20"} <= set(kinds)


def test_it_throws_a_hunts_dice(demo):
    demo.do("hunt")
    assert "dice" in demo.table.kinds
    assert demo.table.snapshot.roll_in_dish is None


def test_a_test_flip_is_tossed_once(demo):
    demo.do("test_flip")
    assert demo.table.snapshot.chore.tries[-1].thing.result in {"heads", "tails"}
    assert len(demo.table.floor.coins) == 1


def test_a_coin_can_be_taught(demo):
    demo.do("forget_coin", coin="Stag and bow")
    demo.do("teach_coin", name="Stag")
    assert len(demo.table.floor.coins) == 3
    demo.do("look")
    demo.do("look")
    [_, kind] = demo.table.snapshot.kinds
    assert (kind.name, kind.heads, kind.tails, kind.alike) == ("Stag", 3, 3, False)
    assert [coin.face for coin in demo.table.floor.coins] == ["tails"] * 3


def test_a_dish_is_counted_in_batches(demo):
    demo.do("count_coins", character="Wren")
    for _ in range(3):
        demo.do("look")
    assert len(demo.table.snapshot.chore.counted) == 12
    assert demo.table.floor.coins == ()


def test_an_undone_flip_is_tossed_again_with_the_next_shot(demo):
    demo.do("shoot")
    demo.do("undo")
    assert demo.table.coins()[:2] == (11, 1)
    demo.do("shoot")
    assert demo.table.coins()[:2] == (10, 0)
