"""Each answer to “What do you play?” shows what that game needs, and no more."""

import pytest
from playwright.sync_api import expect

from coinbowl.views.frame import frame
from coinbowl.views.quiver.archers import archers_of
from coinbowl.views.recap import recap
from coinbowl.views.stalk.page import stalk
from coinbowl_vision import Floor


def test_a_table_with_no_camera_says_so_once(sit, phone):
    table = sit()
    table.see(Floor(fault="No camera was found."))
    wren = phone(table)
    wren.tap("Just the coins")
    assert table.told() == "The game is “Just the coins”."
    wren.tap("Play with none")
    expect(wren("#add-a-camera .code")).to_be_hidden()
    table.do("add_character", name="Wren", arrows=12)
    table.shoot("H")
    wren.caught_up()
    expect(wren("#alerts")).to_be_hidden()


@pytest.mark.parametrize(
    ("rules", "alerts"),
    [({"perks": True}, 1), ({"search": "half"}, 0), ({"quiver": False, "real_dice": True}, 1)],
)
def test_only_a_game_that_throws_something_misses_the_camera(sit, rules, alerts):
    table = sit({"Wren": 12}, **rules)
    table.see(Floor(fault="No camera was found."))
    assert len(frame(table.snapshot, "gm").alerts) == alerts


def test_a_test_flip_opens_in_view(sit, phone):
    table = sit({"Wren": 12, "Bram": 12, "Moss": 12})
    table.see(Floor(fault="No camera was found."))
    wren = phone(table)
    wren.tap("Next: a test flip")
    expect(wren("#chore h2")).to_be_in_viewport()


def test_fifth_edition_speaks_of_no_flip_and_no_watch(sit):
    table = sit({"Wren": 12}, search="half", hunt=False)
    for _ in range(5):
        table.do("shoot")
    table.do("search")
    assert archers_of(table.snapshot)[0].handling == "Put 2 back in the bowl. Put 3 coins with the lost."
    assert frame(table.snapshot, "gm").clock is None


def test_special_arrows_are_named_when_they_go_back_and_shoot_never_spends_one(sit, phone):
    table = sit({"Wren": 2})
    table.do("add_ammunition", character="Wren", name="silver arrows", count=3)
    table.shoot("HH")
    table.shoot("H", ammunition="silver arrows")
    wren = phone(table)
    expect(wren.button("Shoot for Wren")).to_be_disabled()
    wren.tap("Recover arrows")
    expect(wren(".handling")).to_have_text("Put 3 back in the bowl, including 1 of the silver arrows.")


@pytest.mark.parametrize("solo", [False, True])
def test_one_who_plays_alone_does_not_see_the_animal_until_the_end(sit, client, solo):
    table = sit({"Wren": 12}, stalk=True, solo=solo)
    table.dice.usual |= {"encounter": 4, "hot_spot": 1, "wander": 1, "wander_direction": 1}
    table.do("begin_stalk", {"track": 5, "direction": 1, "stride": 3})
    table.do("stalk_on", {"track": 3, "stride": 2})
    for page in ("/stalk", "/chronicle"):
        shown = client(table, "gm").get(page).text
        assert ["Unseen, it" in shown, "roll secret" in shown] == [not solo] * 2
    assert (stalk(table.snapshot, "gm").map.animal is None) == solo
    table.do("abandon_stalk")
    assert stalk(table.snapshot, "gm").map.animal


def test_the_hunter_stays_in_view_above_the_tabs(sit, phone):
    table = sit({"Wren": 12}, stalk=True)
    table.dice.usual |= {"encounter": 4, "hot_spot": 1, "wander": 1, "wander_direction": 1, "track": 3}
    wren = phone(table).open("stalk")
    for button in ("Begin", "or tap a hex"):
        wren.tap(button)
        hunter = wren(".token.hunter").bounding_box()
        assert 0 < hunter["y"] < wren("#dock").bounding_box()["y"] - hunter["height"]


def test_a_game_with_no_archers_points_to_its_tab_and_its_recap_names_the_kids(sit, phone):
    table = sit(quiver=False, hunt=False, golden_fields=True)
    table.do("roll_kid", name="Tom")
    table.do("add_enemy", name="the Rat", hp=1)
    table.do("strike", {"check": 1}, character="Tom", weapon="stick")
    expect(phone(table)("main").get_by_role("link", name="Golden Fields")).to_have_attribute("href", "/kids")
    assert recap(table.snapshot, table.service.history, None).beasts == ("Tom beat the Rat.",)


def test_a_notice_stays_with_its_campaign(table):
    table.device.say("The hunt is off in this campaign.")
    table.do("new_campaign", name="Second")
    assert table.notice is None
