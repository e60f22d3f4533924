"""Each screen shows what it is for, at the sizes that people use."""

import re

import pytest
from playwright.sync_api import expect

from coinbowl.cli.demo import set_up
from coinbowl.views.stalk.page import Hex
from coinbowl_vision import Floor
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.pictures import jpeg
from coinbowl_vision.virtual.dish import VirtualDish
from coinbowl_web import drawings
from tests.phones import LAPTOP
from tests.rules.plain import NORTH, begin, lay_out_plain
from tests.sitting import die_picture

ON_TOP = """(element) => {
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const hit = document.elementFromPoint(x, y);
    return element.contains(hit) || (element.matches(".token") && Boolean(hit?.closest(".map")));
}"""


def can_be_seen(thing):
    expect(thing).to_be_in_viewport(ratio=0.95)
    return thing.evaluate(ON_TOP)


def test_the_first_screen_says_what_this_is_and_keeps_other_games_apart(sit, phone):
    wren = phone(sit())
    assert can_be_seen(wren(".promise .name")) and can_be_seen(wren.button("Just the coins"))
    expect(wren("h3:text-is('Other games') + .options b")).to_have_text(["Packs and gear", "Golden Fields"])
    with wren.page.expect_navigation():
        wren.tap("Packs and gear", sends=False)
    wren.fill("#first-characters", name="Odo")
    wren.tap("Add")
    expect(wren(".pack h2")).to_have_text("Odo")


def test_a_laptop_has_the_tray_the_tally_and_the_throws_side_by_side(sit, phone):
    table = sit({"Wren": 12}, settings={"mount": "above"}).claim(Wren="Penny")
    table.service.camera_picture = lambda: die_picture(0)
    table.see(Floor())
    table.do("end_camera_set_up")
    table.land("H")
    gm = phone(table, "gm", viewport=LAPTOP)
    parts = [gm(part) for part in ("#tabs", "#camera", "#archers", "#throws")]
    assert all(map(can_be_seen, parts))
    lefts = [part.bounding_box()["x"] for part in parts]
    assert lefts == sorted(lefts)
    gm("#unmute").evaluate("button => button.hidden = false")
    assert can_be_seen(gm("h1"))


def test_a_laptop_shows_the_total_of_the_demos_whole_set_of_dice(sit, phone):
    table = sit({}, settings={"mount": "above"})
    set_up(table.service, dish := VirtualDish(1))
    picture = jpeg(dish.read(), 80)
    table.service.camera_picture = lambda: picture
    table.throw(*((kind, numbers[-1]) for kind, numbers in NUMBERS.items()))
    gm = phone(table, "gm", viewport=LAPTOP)
    gm.page.wait_for_function("() => document.getElementById('camera').naturalWidth")
    assert can_be_seen(gm("#tray .last-coin p > b")) and can_be_seen(gm.button("Throw a set of dice"))


def test_a_die_of_unknown_kind_is_called_a_die(sit, client):
    table = sit({"Wren": 12}, settings={"mount": "above"}, free_rolls=True)
    table.throw(("d20", 17), (None, None))
    for page in ("/", "/throws"):
        assert re.findall(r'<small class="unseen">(d\w+)<', client(table).get(page).text) == ["d20", "die"]


def test_the_end_of_a_fight_is_in_reach_of_a_phone_however_many_shoot(sit, phone):
    table = sit(dict.fromkeys(["Wren", "Bram", "Moss", "Odo", "Ash", "Ivy"], 20))
    table.shoot("HT" * 9)
    wren = phone(table)
    assert can_be_seen(wren.button("Recover arrows"))
    assert wren("#combat").bounding_box()["height"] < 1000


def test_a_bowl_is_drawn_with_its_own_coin_and_only_an_unclaimed_one_asks_for_a_tap(sit, phone):
    table = sit({"Wren": 3, "Bram": 4}).claim(Bram="Sixpence")
    wren = phone(table)
    expect(wren("#archer-0 .bowl i")).to_have_count(3)
    expect(wren('#archer-1 .bowl img[src*="Sixpence"]')).to_have_count(4)
    assert wren(".bowl img").first.evaluate("coin => coin.decode().then(() => coin.naturalWidth)") == 64
    expect(wren(".shoot.primary")).to_have_attribute("aria-label", "Shoot for Wren")


def test_what_was_undone_can_be_redone(table, phone):
    table.shoot("T")
    wren = phone(table)
    expect(wren.button("Redo")).to_have_count(0)
    undo = wren.button("Undo").bounding_box()
    wren.tap("Undo")
    assert wren.button("Undo").bounding_box()["x"] == undo["x"]
    expect(phone(table)("#ticker")).to_have_text("Undone: “Tails: Wren’s arrow is lost.”")
    wren.tap("Redo")
    expect(wren("#ticker")).to_have_text("Tails: Wren’s arrow is lost.")
    assert table.coins() == (11, 0, 0, 1)


def test_tipping_in_keeps_the_pictures_shape(table, phone):
    table.service.camera_picture = lambda: die_picture(90)  # 64 across and 154 down
    table.see(Floor())
    table.do("tip_coins", character="Wren")
    picture = phone(table, viewport=LAPTOP)("#chore .camera")
    expect(picture).to_have_js_property("naturalWidth", 64)  # a decode fails as the picture is renewed
    box = picture.bounding_box()
    assert box["width"] / box["height"] == pytest.approx(64 / 154, abs=0.01)


def test_a_misread_free_roll_is_mended_in_the_tray(sit, phone):
    table = sit({"Wren": 12}, settings={"mount": "above"}, free_rolls=True)
    table.throw(("d20", 6))
    odo = phone(table)
    odo.tap(odo("#tray summary"), sends=False)
    odo.tap("9", "#tray")
    expect(odo("#tray p > b")).to_have_text("9")
    assert table.snapshot.rolls[-1].total == 9


@pytest.fixture
def lucy(sit):
    table = sit({"Lucy": 5}, stalk=True)
    lay_out_plain(table)
    return table


def test_a_phone_shows_hunter_and_prey_at_seventy_yards_and_over_the_dice_pad(lucy, phone):
    begin(lucy, track=9, distance=6)
    small = phone(lucy).open("stalk")
    expect(small("#chase h2")).to_have_text("The red stag, at 70 yards.")
    assert can_be_seen(small(".token.hunter")) and can_be_seen(small(".token.animal"))
    lucy.do("set_house_rules", rules={"real_dice": True})
    small.tap("Creep")
    expect(small("#questions .pad button")).to_have_count(20)
    assert can_be_seen(small(".token.hunter")) and can_be_seen(small(".token.animal"))


def test_a_shot_shows_its_chance_beside_the_button(lucy, phone):
    begin(lucy, track=11, distance=3, direction=NORTH)
    assert can_be_seen(phone(lucy).open("stalk")("#chase").get_by_text("12% to kill."))


def test_a_lone_trail_hex_is_drawn():
    lone, pair = Hex(0, 0), (Hex(5, 5), Hex(5, 6))
    assert drawings.joined((lone, *pair)) == f"M28 28{drawings.STUB}{drawings.through(pair[::-1])}"
