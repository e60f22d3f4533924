"""A whole stalk, with every die read from the virtual dish."""

from playwright.sync_api import expect

from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.virtual.dish import DEMO_COIN, VirtualDish
from coinbowl_vision.watcher import Watcher
from tests.rules.plain import NORTH, chase, lay_out_plain

# By each roll's key. Any other roll comes up 1.
THROWN = {"track": [12], "direction": [NORTH], "encounter": [4], "distance": [2], "shot": [2, 4]}
MOVES = "Follow the sign", "Try a hot spot", "Shoot", "Creep", "Carry on stalking"


def test_a_stalk_is_played_to_its_kill_and_no_dies_face_is_tapped(sit, phone):
    table = sit({"Wren": 12}, settings={"mount": "above"}, stalk=True, real_dice=True)
    lay_out_plain(table)
    dish, watcher = VirtualDish(1, Pace(lambda: table.now, table.wait)), Watcher(table.service.purse)
    dish.teach(table.service.purse)
    watcher.dice = True
    table.service.attach_camera(None, "virtual")  # the test plays the camera's thread

    def film(frames):
        for _ in range(frames):
            table.see(watcher.see(dish.read(), table.now))

    def throw():
        asked, version = table.question, table.snapshot.version
        if asked.kind == "flip":
            dish.throw([], coins=[(DEMO_COIN, "heads")])
        else:
            numbers = THROWN.get(table.snapshot.waiting[0].pending.question.key, [1] * len(asked.dice))
            dish.throw([(f"d{sides}", number) for sides, number in zip(asked.dice, numbers, strict=True)])
        for _ in range(20):
            if table.snapshot.version == version:
                film(10)
        assert table.question != asked, table.snapshot.verdicts[-1].why

    film(10)
    wren = phone(table).open("stalk")
    wren.tap("Begin")
    for _ in range(30):
        if table.question:
            throw()
        elif not chase(table).ending:
            wren.caught_up()
            wren.tap(next(move for move in MOVES if wren.button(move, "main").is_visible()), "main")
    expect(wren("main")).to_contain_text("Recover arrows")
    kinds = {verdict.kind_read for verdict in table.snapshot.verdicts}
    assert (chase(table).ending, "asked" in table.verdicts) == ("killed", False)
    assert kinds >= {"d4", "d8", "d12"}
