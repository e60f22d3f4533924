"""Putting things right on the page."""

from playwright.sync_api import expect

from coinbowl.rules.stalk.chase import Stalking


def test_a_wrong_die_is_mended_while_the_next_roll_is_open_with_one_pad_in_view(sit, phone):
    table = sit({"Wren": 12}, stalk=True, real_dice=True)
    table.do("begin_stalk")
    table.answer([2])
    wren = phone(table).open("stalk")
    wren("#roll-before summary").click()
    expect(wren(".pad:visible")).to_have_count(1)
    expect(wren(".pad:visible button")).to_have_count(12)
    wren(".pad:visible button").nth(2).click()
    expect(wren(".pad:visible button")).to_have_count(6)
    assert (table[Stalking].chase.tracked, len(table.snapshot.waiting)) == (("before", 3), 1)


def test_dropping_asks_with_the_number(sit, phone):
    table = sit({"Wren": 12}, load=True)
    table.do("take_item", carrier="Wren", name="Torch", count=4)
    wren = phone(table).open("packs")
    wren(".slot.full").click()
    wren("#held [name=count]").fill("3")
    assert wren("#held [data-confirm]").get_attribute("data-confirm").startswith("Drop 3 of Torch")
