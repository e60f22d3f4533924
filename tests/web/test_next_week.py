"""One card opens a later evening, and stays until it is done."""

import pytest
from playwright.sync_api import expect

from coinbowl.views.play import play
from coinbowl_vision import Floor

NO_PHONE = Floor(fault="No phone is sending pictures.")


@pytest.fixture
def week_later(sit):
    table = sit({"Wren": 12, "Bram": 9})
    table.do("add_ammunition", character="Wren", name="fire arrows", count=3)
    table.do("note", text="The gate swings shut.")
    table.shoot("HT")
    table.restart()
    return table


def card(table):
    return play(table.snapshot, "player").next_week


def test_it_has_the_camera_each_kind_and_the_story_and_no_red_alert(week_later, phone):
    week_later.see(NO_PHONE)
    wren = phone(week_later)
    expect(wren("#alerts")).to_be_hidden()
    for words in ("10 arrows in the bowl, and 1 kept", "3 fire arrows", "9 coins", "The gate", "still open"):
        expect(wren("#returning")).to_contain_text(words)
    wren.tap("Recover arrows", "#returning")
    expect(wren("#returning")).to_contain_text("11 arrows in the bowl.")
    wren.tap("All laid out", sends=False)
    expect(wren("#laying-out")).to_be_hidden()
    expect(wren("#camera-again")).to_be_visible()
    week_later.see(Floor())
    expect(wren("#returning")).to_be_hidden()


def test_whoever_shoots_has_laid_out(week_later):
    week_later.shoot("H", character="Wren")
    assert ([archer.name for archer in card(week_later).to_lay_out], card(week_later).left_open) == (
        ["Bram"],
        (),
    )
    week_later.shoot("H", character="Bram")
    assert card(week_later) is None


def test_a_camera_that_fails_after_it_has_worked_is_a_fault(week_later, client):
    week_later.do("shoot")
    week_later.land("H")
    week_later.see(NO_PHONE)
    page = client(week_later).get("/").text
    assert ("camera-again" in page, "alert stack fault" in page) == (False, True)


def test_a_first_evening_has_no_such_card(table):
    table.shoot("H")
    assert card(table) is None
