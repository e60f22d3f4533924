"""In the demo, the virtual bowl does whatever the page asks a player to do with the coins."""

import pytest

from coinbowl.cli.demo import set_up
from coinbowl_vision import VirtualBowl
from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.watcher import Watcher


class Demo:
    """The test plays the camera's thread, so that it holds the clock."""

    def __init__(self, table):
        self.table = table
        self._bowl = VirtualBowl(1, Pace(lambda: table.now, table.wait))
        table.service.attach_camera = lambda opener: None
        set_up(table.service, self._bowl)
        self._watcher = Watcher(table.service.purse)

    def do(self, kind, **fields):
        self.table.do(kind, **fields)
        for _ in range(110):
            self.table.see(self._watcher.see(self._bowl.read(), self.table.now))


@pytest.fixture
def demo(sit):
    return Demo(sit({}))


def test_a_test_flip_is_tossed_once(demo):
    demo.do("test_flip")
    assert demo.table.snapshot.chore.result in {"heads", "tails"}
    assert len(demo.table.floor.coins) == 1


def test_a_coin_can_be_taught(demo):
    demo.do("forget_coin", coin="Stag and bow")
    demo.do("teach_coin", name="Stag")
    assert len(demo.table.floor.coins) == 3
    demo.do("look")
    demo.do("look")
    [kind] = demo.table.snapshot.kinds
    assert (kind.name, kind.heads, kind.tails, kind.alike) == ("Stag", 3, 3, False)
    assert [coin.face for coin in demo.table.floor.coins] == ["heads"] * 3  # seen from below


def test_a_bowl_is_counted_in_batches(demo):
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
