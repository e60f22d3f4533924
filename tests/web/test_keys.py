"""A keyboard presses the table's buttons, and stray typing costs nothing."""

import pytest
from playwright.sync_api import expect

from coinbowl.rules.quiver.combat import Combat
from coinbowl.views.holds import asked_before_holding


@pytest.fixture
def table(sit):
    table = sit({"Wren": 12, "Bram": 12}, stalk=True)
    table.shoot("HH")
    table.do("note", text="Wolves")
    return table


@pytest.fixture
def keys(table, phone):
    """A page whose clock the test holds, and which notes each command that it sends."""
    page = phone(table).page
    page.clock.install()
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    page.evaluate(
        """() => {
          const real = fetch;
          window.sent = [];
          const costs = /press|shoot|undo/;
          window.fetch = (url, how) => (costs.test(how?.body) && sent.push(how.body), real(url, how));
        }"""
    )
    return page


def strike(page, *keys, apart=150):
    for key in keys:
        page.keyboard.press(key)
        page.clock.run_for(apart)
    page.clock.run_for(3_000)


def test_stray_typing_costs_nothing(keys):
    for typed in (
        ["Shift+B", *"ram"],
        ["Shift+R", *"owan"],
        ["Shift+S", *"tring"],
        [*"the", "Space", *"rest"],
        [*"12"],
        ["Backspace"],
    ):
        strike(keys, *typed)
    strike(keys, "Shift+B", *"ram", apart=1_200)
    assert keys.evaluate("sent") == []
    strike(keys, "n")
    assert len(keys.evaluate("sent")) == 1


def test_a_space_or_enter_in_stray_typing_taps_no_button(keys):
    keys.locator("#said > button").focus()  # as it is after a tap on Undo
    strike(keys, "Shift+O", *"ld", "Space", "Shift+T", *"om", "Enter")
    strike(keys, "n", "Enter")
    assert keys.evaluate("sent") == []
    strike(keys, "Enter")
    assert len(keys.evaluate("sent")) == 1


def test_a_number_typed_at_an_open_roll_is_no_archers_shot(table, keys):
    table.do("set_house_rules", rules={"real_dice": True})
    table.do("begin_stalk")
    expect(keys.locator("#questions")).to_contain_text("Tracking")
    for key in ("2", "Numpad1"):
        strike(keys, key)
    assert keys.evaluate("sent") == []


def test_keys_do_nothing_at_a_forms_button(table, keys):
    keys.evaluate(
        "document.body.insertAdjacentHTML('beforeend', '<form data-send><button id=add>Add</button></form>')"
    )
    keys.locator("#add").focus()
    strike(keys, "r")
    assert keys.evaluate("sent") == []


def test_a_key_asks_what_its_button_asks(table, keys):
    keys.evaluate("() => { window.asked = []; window.confirm = (question) => asked.push(question) > 1 }")
    strike(keys, "Shift+R")
    assert (keys.evaluate("asked"), keys.evaluate("sent")) == (
        ["Leave the field? Every kept coin is lost."],
        [],
    )
    with keys.expect_response("**/api/commands*"):
        strike(keys, "Shift+R")
    assert table.coins() == (10, 0, 0, 2)


def test_shift_and_s_is_a_critical_shot_and_marks_no_other(table, keys):
    strike(keys, "2")
    expect(keys.locator("#questions")).to_contain_text("Bram")
    strike(keys, "Shift+S")
    keys.wait_for_function(
        "() => document.getElementById('top').dataset.told.includes('critical')", polling=50
    )
    assert [shot.critical for shot in table[Combat].shots] == [False, False, False, True]


def test_the_keys_and_the_pages_buttons_ask_in_the_same_words(table, client):
    table.do("begin_stalk")
    pages = client(table).get("/").text + client(table).get("/stalk").text
    asked = asked_before_holding(table.snapshot.state)
    assert [f'data-confirm="{question}"' in pages for question in asked.values()] == [True, True]
