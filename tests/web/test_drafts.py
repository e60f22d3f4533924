"""What a player has chosen, typed or unfolded survives anyone else's step."""

import pytest
from playwright.sync_api import expect

from coinbowl.rules.golden_fields.enemies import Encounter
from coinbowl.rules.golden_fields.kids import Kids


def chosen(menu):
    return menu.evaluate("menu => menu.selectedOptions[0].text")


@pytest.fixture
def fight(sit):
    table = sit(golden_fields=True)
    table.do("roll_kid", name="Tom")
    for name in ("Crow", "Scarecrow", "Bull", "Goose"):
        table.do("add_enemy", name=name, hd=1, hp=99)
    return table


def beat(table, enemy):
    table.do("adjust_enemy", enemy=next(e.id for e in enemies(table) if e.name == enemy), hp=0)


def enemies(table):
    return table[Encounter].enemies


def test_a_kid_hits_the_chosen_enemy_though_one_above_it_has_fallen(fight, phone):
    tom = phone(fight).open("kids")
    tom.choose("Enemy", "Scarecrow")
    beat(fight, "Crow")
    tom.caught_up()
    tom.tap("Hit it with a Stick")
    assert "Scarecrow" in tom("#top").get_attribute("data-told")


def test_a_menu_asks_again_when_its_choice_has_gone(fight, phone):
    tom = phone(fight).open("kids")
    tom.choose("Enemy", "Scarecrow")
    beat(fight, "Scarecrow")
    fight.do("note", text="One more step.")
    tom.caught_up()
    before = fight.snapshot.version
    tom.tap("Hit it with a Stick", sends=False)
    expect(tom('[name="enemy"]')).to_be_focused()
    assert (chosen(tom('[name="enemy"]')), fight.snapshot.version) == ("Choose…", before)
    tom.choose("Enemy", "Bull")
    tom.tap("Hit it with a Stick")
    assert "Bull" in tom("#top").get_attribute("data-told")


def test_an_item_goes_to_the_chosen_carrier_though_another_has_left(sit, phone):
    table = sit({"Wren": 0}, load=True)
    for name in ("Ass", "Mule", "Ox"):
        table.do("set_helper", kind="cart", name=name, new=True)
    wren = phone(table).open("packs")
    wren.fill("#take", name="Rope", count=3)
    wren.choose("Carried by", "Mule")
    wren.page.get_by_label("It must be ready to hand").check()
    table.do("dismiss_helper", name="Ass")
    wren.caught_up()
    sent = wren("#take").evaluate("form => Object.fromEntries(new FormData(form))")
    assert sent == {"name": "Rope", "count": "3", "size": '"small"', "carrier": '"Mule"', "ready": "on"}


def test_a_half_written_creature_keeps_its_words_and_its_cursor(sit, phone):
    table = sit({"Wren": 0})
    table.do("name_region", name="Fen")
    gm = phone(table, "gm").open("regions")
    gm.fill("#add-Fen", **{"creature.name": "Eel", "creature.weight": 7, "creature.omens": "Slime\nRipples"})
    gm.page.keyboard.press("ArrowLeft")
    table.do("write_creature", region="Fen", creature={"name": "Toad", "weight": 1, "omens": ["Spawn"]})
    table.do("name_region", name="Bog")
    gm.caught_up()
    gm.page.keyboard.type("!")
    sent = gm("#add-Fen").evaluate("form => [...new FormData(form).values()]")
    assert sent == ["Eel", "7", "Slime\nRipple!s"]


def test_a_half_typed_number_stays_and_the_fields_beside_it_follow_the_table(fight, phone):
    tom = phone(fight).open("kids")
    tom.unfold("Sheet")
    tom('[name="stamina"]').clear()
    tom.page.keyboard.type("-")
    fight.do("adjust_kid", character="Tom", wits=17, stamina=2)
    tom.caught_up()
    tom.page.keyboard.type("1")
    expect(tom('[name="wits"]')).to_have_value("17")
    tom.tap("Save the sheet")
    kid = fight[Kids].by_character[0]
    assert (kid.stamina, kid.wits) == (-1, 17)


def test_a_half_typed_name_outlasts_someone_elses_test_flip(table, phone):
    bram = phone(table)
    bram.fill("#first-characters", name="Bra")
    table.do("test_flip")
    expect(bram("#welcome")).to_be_hidden()
    table.do("end_chore")
    expect(bram('#first-characters [name="name"]:visible')).to_have_value("Bra")
