import pytest

from coinbowl.rules.hunt.party import pool
from coinbowl.rules.load.packs import Packs, encumbrance, points
from coinbowl.views.chronicle import lines
from coinbowl.views.hunt.page import hunt
from coinbowl.views.stalk.page import stalk


@pytest.fixture
def table(sit):
    return sit({"Wren": 12}, load=True, stalk=True)


def take(table, name, size="small", carrier="Wren", **fields):
    table.do("take_item", carrier=carrier, name=name, size=size, **fields)
    return table[Packs].items[-1]


def load(table):
    return encumbrance(table.snapshot.state, 0)


@pytest.mark.parametrize(
    ("in_use", "strength", "expected"), [(0, -2, 0), (1, 0, 0), (2, 0, 1), (1, -2, 2), (5, 1, 3), (2, 3, 0)]
)
def test_the_table_of_encumbrance(table, in_use, strength, expected):
    if strength:
        table.sheet("Wren", strength=strength)
    for container in range(1, in_use + 1):
        item = take(table, f"Stone {container}")
        table.do("place_item", item=item.id, carrier="Wren", container=container, slots=[1])
    assert load(table) == points(in_use, strength) == expected


def test_stowing_fills_the_pack_then_a_container_already_in_use(table):
    assert take(table, "Plate armour", "9").spot.container == 0
    assert [take(table, name).spot.container for name in ("Rope", "Lamp")] == [1, 1]
    assert (take(table, "Pan", "medium").spot.container, load(table)) == (2, 1)
    assert "Wren is encumbered: −1." in table.told()
    take(table, "Cup")
    take(table, "Knife")
    assert load(table) == 1
    table.refuses("no room for Tent", "take_item", carrier="Wren", name="Tent", size="4")


def test_stow_it_moves_an_item_to_where_it_costs_least(table):
    rope = take(table, "Rope")
    table.do("place_item", item=rope.id, carrier="Wren", container=3, slots=[0])
    table.do("stow_item", item=rope.id)
    assert table[Packs].items[0].spot.container == 0


def test_slots_must_be_joined_by_edges_in_any_shape(table):
    bow = take(table, "Bow", "large")
    table.refuses(
        "joined by their edges", "place_item", item=bow.id, carrier="Wren", container=0, slots=[0, 4, 8]
    )
    table.refuses(
        "joined by their edges", "place_item", item=bow.id, carrier="Wren", container=0, slots=[2, 3, 4]
    )
    table.do("place_item", item=bow.id, carrier="Wren", container=0, slots=[4, 5, 8])
    assert table[Packs].items[0].spot.slots == (4, 5, 8)


def test_what_shares_a_slot(table):
    def slots(*items):
        return len({item.spot for item in items})

    take(table, "Candle", count=5)
    assert (take(table, "candle").count, len(table[Packs].items)) == (6, 1)
    assert slots(take(table, "Dagger", ready=True), take(table, "Dagger")) == 2
    assert slots(take(table, "Salt", "half"), take(table, "Soap", "half"), take(table, "Wax", "third")) == 2
    assert slots(table[Packs].items[-1], take(table, "Pin", "third"), take(table, "Die", "third")) == 1
    assert take(table, "Letter", "ephemera").spot is None


def test_some_of_several_can_be_dropped(table):
    candles = take(table, "Candle", count=2)
    table.do("drop_item", item=candles.id, count=1)
    assert table[Packs].items[0].count == 1
    table.do("drop_item", item=candles.id, count=1)
    assert table[Packs].items == ()


def test_followers_are_encumbered_and_carts_never(table):
    table.do("set_helper", name="Pip", kind="follower", strength=-2)
    table.do("set_helper", name="Cart", kind="cart", containers=2)
    for carrier in ("Pip", "Cart"):
        take(table, "Keg", "9", carrier)
        take(table, "Cup", carrier=carrier)
    assert [encumbrance(table.snapshot.state, helper) for helper in (-1, -2)] == [2, 0]
    table.refuses("Empty Cart", "set_helper", name="Cart", kind="cart", containers=1)
    table.refuses("still carries", "dismiss_helper", name="Pip")


def test_characters_and_followers_never_share_a_name(table):
    table.do("set_house_rules", rules={"golden_fields": True, "real_dice": True})
    table.do("set_helper", name="Pip", kind="follower")
    table.refuses("already a follower", "add_character", name="pip")
    table.refuses("already a follower", "edit_character", character="Wren", name="Pip")
    table.refuses("already a follower", "roll_kid", name="Pip")
    table.refuses("already a character", "set_helper", name="Pip", kind="follower", rename="wren")


def test_a_follower_is_renamed_and_keeps_its_load(table):
    table.do("set_helper", name="Pip", kind="follower")
    cup = take(table, "Cup", carrier="Pip")
    table.do("set_helper", name="Pip", kind="follower", rename="Pippa")
    assert table.told() == "Pip is now called Pippa."
    assert take(table, "Rope", carrier="Pippa").carrier == cup.carrier


def test_more_than_a_pile_holds_cannot_be_dropped(table):
    pile = take(table, "Torch", count=4)
    table.refuses("the pile holds 4", "drop_item", item=pile.id, count=41)


def test_a_follower_stays_in_reach_when_a_character_took_its_name_while_load_was_off(table):
    table.do("set_helper", name="Pip", kind="follower")
    table.do("set_house_rules", rules={"load": False})
    table.do("add_character", name="Pip")
    table.do("set_house_rules", rules={"load": True})
    assert take(table, "Cup", carrier="Pip (follower)").carrier == -1


def test_encumbrance_reaches_the_hunt_and_the_shot_with_its_reason(table):
    table.sheet("Wren", strength=-2, hunt_as="nature")
    take(table, "Armour", "9")
    take(table, "Cup")
    table.do("form_party", leader="Wren", region="Sallow Fen")
    assert hunt(table.snapshot, "player").ready.score == "Intuition 8, after −2 for encumbrance"
    table.do("begin_stalk", {"track": 11, "distance": 3})
    assert stalk(table.snapshot, "player").chase.sighted.sources == (("encumbrance", -2),)
    table.do("set_house_rules", rules={"load": False})
    assert pool(table.snapshot.state).score == 10


def piles(table):
    return [(item.carrier, item.count) for item in table[Packs].items]


@pytest.mark.parametrize("size", ["small", "ephemera"])
def test_part_of_a_pile_is_handed_over_and_joins_its_like(table, size):
    table.do("add_character", name="Bram")
    torches = take(table, "Torch", size, count=5).id
    table.do("stow_item", item=torches, carrier="Bram", count=2)
    assert (piles(table), table.told()) == ([(0, 3), (1, 2)], "Wren hands Bram: Torch ×2.")
    table.refuses("the pile holds 3", "stow_item", item=torches, carrier="Bram", count=4)
    table.refuses("already there", "stow_item", item=torches, count=1)
    table.do("stow_item", item=torches, carrier="Bram", count=3)
    assert piles(table) == [(1, 5)]


def test_part_of_a_pile_can_be_laid_in_another_slot(table):
    table.do(
        "place_item", item=take(table, "Torch", count=5).id, carrier="Wren", container=0, slots=[8], count=1
    )
    assert [(item.count, item.spot.slots) for item in table[Packs].items] == [(4, (0,)), (1, (8,))]
    assert take(table, "Rope").id == 3


def test_the_chronicle_tells_what_changes_hands_and_hides_only_repacking(table):
    table.do("set_helper", name="Pip", kind="follower")
    torches = take(table, "Torch", count=3).id
    table.do("place_item", item=torches, carrier="Wren", container=0, slots=[8])
    table.do("drop_item", item=torches, count=1)
    table.do("stow_item", item=torches, carrier="Pip")
    told = [(line.text, line.bookkeeping) for line in lines(table.service.history(), "guest")]
    assert told[-3:] == [
        ("Wren repacks: Torch ×3.", True),
        ("Wren now has: Torch ×2.", False),
        ("Wren hands Pip: Torch ×2.", False),
    ]


def test_a_new_follower_never_replaces_one_of_the_same_name(table):
    table.do("set_helper", name="Pip", kind="follower", strength=2, new=True)
    table.refuses("already a follower called “Pip”", "set_helper", name="pip", kind="follower", new=True)
    table.do("set_helper", name="Pip", kind="follower", strength=1)
    assert [helper.strength for helper in table[Packs].helpers] == [1]


def test_retiring_says_what_becomes_of_the_gear(table):
    take(table, "Rope")
    take(table, "Torch", count=2)
    table.do("retire", character="Wren")
    assert table.told() == "Wren leaves the party, and takes along: Rope and Torch ×2."


def test_the_room_hears_of_encumbrance_whatever_changes_it(table):
    table.sheet("Wren", strength=-1)
    take(table, "Armour", "9")
    take(table, "Cup")
    table.sheet("Wren", strength=0)
    said = [happening.say for happening in table.snapshot.latest]
    assert said == ["Wren is encumbered: minus 1.", "Wren is no longer encumbered."]
