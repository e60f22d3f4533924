"""A scene of each system, played on the phone."""

from playwright.sync_api import expect

from coinbowl.rules.golden_fields.enemies import Encounter
from coinbowl.rules.hunt.regions import Regions
from coinbowl.rules.load.packs import Packs
from coinbowl.rules.stalk.maps import Maps
from tests.rules.plain import NORTH, chase, lay_out_plain


def test_a_combat_with_perks(sit, phone):
    table = sit({"Wren": 5}, perks=True, search="reflip")
    table.do("adjust_quiver", character="Wren", perks=["lucky_bastard", "combat_craft"], progress=18)
    wren = phone(table)
    for button in ("Shoot", "Tails", "Critical hit", "Shoot", "Heads", "Combat Craft", "Recover arrows"):
        wren.tap(button)
    table.dice.load(perk=1)
    wren.tap("Heads", "#questions")
    expect(wren("#ticker")).to_contain_text("Wren earns Careful Eye")
    expect(wren(".handling")).to_contain_text("Put 1 back in the bowl. A new perk: Careful Eye.")
    assert table.coins() == (5, 0, 0, 0)


def test_a_hunt_with_real_dice(sit, phone):
    table = sit({"Wren": 5}, real_dice=True)
    wren = phone(table).open("hunt")
    wren.choose("Hunt as", "Nature")
    wren.tap("Save the sheet")
    wren.fill("#party", edges=1)
    wren.tap("Save the party")
    expect(wren("#ready")).to_contain_text("39%")
    wren.tap("Hunt", "#ready")
    for face in "2226":
        wren.tap(face, "#questions .pad:not(details *)")
    expect(wren(".option")).to_have_text(["2 · 2 · 2Prey, unaware · suggested", "2 · 2 · 6A fresh trail"])
    wren.tap("2 · 2 · 2")
    table.dice.load(creature=1, slay=1)
    gm = phone(table, "gm")
    gm.tap("Roll for me")
    for button in ("Strike", "Roll for me", "Ask"):
        wren.tap(button)
    expect(wren("#last-hunt")).to_contain_text("Red deer: slain.")
    expect(wren.button("Yes")).to_be_hidden()
    wren.unfold("Answer for the GM")
    wren.tap("Yes")
    expect(wren("#ticker")).to_contain_text("The answer is yes.")


def test_a_stalk(sit, phone):
    table = sit({"Lucy": 5}, stalk=True)
    lay_out_plain(table)
    lucy, gm = phone(table).open("stalk"), phone(table, "gm").open("stalk")
    lucy.tap("Begin")
    expect(gm(".token.animal")).to_have_count(1)
    expect(lucy(".token.animal")).to_have_count(0)
    table.dice.load(track=11, distance=4, direction=NORTH, creep=1, shot=[2, 3])
    lucy.tap("2 hexes north, to column 11")
    assert chase(table).at == (10, 17)
    for button in ("Creep", "Aim"):
        lucy.tap(button)
    expect(lucy(".token.animal")).to_be_in_viewport()
    expect(lucy(".odds")).to_contain_text("Killed 38%")
    for button in ("Shoot", "Heads"):
        lucy.tap(button)
    expect(lucy(".target")).to_contain_text("shifted to 6, and the arrow strikes low")
    lucy.tap("Keep its paths")
    assert (chase(table).ending, table.coins("Lucy")) == ("killed", (4, 0, 1, 0))


def test_the_gm_paints_a_map_and_writes_a_creature(sit, phone):
    table = sit(stalk=True)
    gm = phone(table, "gm").open("maps")
    gm.page.get_by_label("Cliff").check()
    for column in (11, 12):
        gm.tap(f"Column {column}, row 14")
    assert {(10, 13), (11, 13)} <= set(table[Maps].named(None).hexes("cliff"))
    gm.open("regions").unfold("Sallow Fen", "Add a creature")
    gm.fill(
        '[id="add-Sallow%20Fen"]', **{"creature.name": "Heron", "creature.omens": "A feather\n\nFish bones\n"}
    )
    gm.tap("Add the creature")
    assert table[Regions].named("Sallow Fen").creature("Heron").omens == ("A feather", "Fish bones")


def test_packing_by_touch_and_by_keyboard(sit, phone):
    table = sit({"Wren": 0}, load=True)
    table.sheet("Wren", strength=-1)
    wren = phone(table).open("packs")
    wren.fill("#take", name="Bow")
    wren.choose("Size", "Large: 3 slots")
    wren.tap("Take it and stow it")
    wren.tap("Slot 1: Bow", sends=False)
    wren.tap("Slot 2", '[aria-label="Wren’s small container 3"]')
    expect(wren(".load")).to_have_text("Encumbered −1")
    for name in ("Slot 1: Bow", "Slot 9"):
        wren.page.evaluate("skipped += 1000")
        wren.button(name).focus()
        wren.page.keyboard.press("Enter")
    expect(wren(".load")).to_have_text("Unencumbered")
    assert 8 in table[Packs].items[0].spot.slots
    wren.tap("Slot 9: Bow", sends=False)
    wren.tap("Drop", "#held")
    assert table[Packs].items == ()


def test_an_evening_of_care(sit, phone):
    table = sit({"Wren": 0, "Bram": 0}, care=True)
    table.sheet("Bram", stress=3)
    gm = phone(table, "gm").open("care")
    table.dice.load(object=[10, 18], presence=[1, 20], knowledge=1)
    gm.tap("Find")
    gm.tap("Find")
    gm.unfold("Ballad", "Music Box")
    gm.tap("Sing it")
    expect(gm("#cared-1 .effect")).to_contain_text("Steadfast, a watch left")
    gm.tap("Wind it up")
    table.land("T")
    expect(gm("#announcer")).to_contain_text("Wren is in tears")
    gm.tap("Call a rest")
    expect(gm(".effect")).to_have_count(0)
    expect(gm('[data-count="stress"]')).to_have_text(["1", "1"])


def test_kids_against_a_scarecrow(sit, phone):
    table = sit(golden_fields=True)
    gm = phone(table, "gm").open("kids")
    table.dice.load(wits=[2, 3], check=[20, 9, 20], damage=3)
    gm.fill("#roll-kid", name="Tom")
    gm.tap("Roll", "#roll-kid")
    gm.fill("#add-enemy", name="Scarecrow")
    gm.tap("Bring it in")
    gm.tap("Throw a Rock")
    expect(gm("#questions")).to_contain_text("45% of the time")
    gm.tap("The rocks run out")
    expect(gm("#encounter")).to_contain_text("stunned")
    for button in ("Defend", "No deal", "Scared", "Next round", "Gather more rocks"):
        gm.tap(button)
    assert (table[Encounter].round, table[Encounter].enemies[0].hp) == (2, 7)
