"""A keyboard presses the table's buttons, and stray typing costs nothing."""

import json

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


WORDS = (
    ["Shift+B", *"ram"],
    ["Shift+R", *"owan"],
    ["Shift+S", *"tring"],
    [*"the", "Space", *"rest"],
    [*"12"],
    ["Shift+Numpad1", "Shift+Numpad2"],  # Playwright has Num Lock off
    ["Backspace"],
    [*"who?", "ArrowLeft"],
)


@pytest.mark.parametrize("apart", [150, 20_000])
def test_stray_typing_costs_nothing_at_any_speed(keys, apart):
    for typed in (*WORDS, ["s"], ["Numpad3"]):
        keys.locator("h1").click()
        strike(keys, *typed, apart=apart)
    assert keys.evaluate("sent") == []
    strike(keys, "Escape", "n")
    assert len(keys.evaluate("sent")) == 1


def test_a_word_that_is_typed_after_esc_costs_nothing_either(keys):
    for typed in WORDS:
        strike(keys, "Escape", *typed)
        strike(keys, "s")
    assert keys.evaluate("sent") == []


def test_a_tap_a_tab_or_another_window_ends_what_esc_began(keys):
    for sign_of_typing in (
        keys.locator("h1").click,
        lambda: keys.keyboard.press("Tab"),
        lambda: keys.evaluate("dispatchEvent(new Event('blur'))"),
    ):
        strike(keys, "Escape")
        sign_of_typing()
        strike(keys, "s")
    assert keys.evaluate("sent") == []


def test_a_space_or_enter_in_stray_typing_taps_no_button(keys):
    undo = keys.locator("#said > button")
    for typed in (["Shift+O", *"ld", "Space", "Shift+T", *"om", "Enter"], ["n", "Enter"]):
        undo.focus()  # as it is after a tap on it
        strike(keys, *typed, apart=5_000)
    undo.focus()
    strike(keys, "Escape", "n", "Enter")
    assert keys.evaluate("sent") == []
    undo.focus()
    strike(keys, "Enter")
    assert len(keys.evaluate("sent")) == 1


def test_a_space_in_stray_typing_turns_no_switch(table, phone):
    wren = phone(table).open("rules")
    switch = wren("input[type=checkbox]:checked:visible").first.element_handle()
    switch.focus()
    wren.page.keyboard.type("Old Tom")
    assert switch.is_checked()


def test_a_clicker_and_a_chosen_key_pad_need_no_esc(table, keys):
    strike(keys, "PageDown", "ArrowLeft", "b")
    keys.evaluate("localStorage.keys = JSON.stringify('pad')")
    keys.locator("h1").click()
    strike(keys, "NumpadMultiply", "2")
    keys.wait_for_function("() => sent.length > 3", polling=50)
    buttons = [json.loads(body)["button"] for body in keys.evaluate("sent")]
    assert buttons == ["shoot", "heads", "recover", "recover"]


def test_a_number_typed_at_an_open_roll_is_no_archers_shot(table, keys):
    table.do("set_house_rules", rules={"real_dice": True})
    table.do("begin_stalk")
    expect(keys.locator("#questions")).to_contain_text("Tracking")
    strike(keys, "Escape", "2")
    assert keys.evaluate("sent") == []


def test_a_key_asks_what_its_button_asks(table, keys):
    keys.evaluate("() => { window.asked = []; window.confirm = (question) => asked.push(question) > 1 }")
    strike(keys, "Escape", "Shift+R")
    assert (keys.evaluate("asked"), keys.evaluate("sent")) == (
        ["Leave the field? Every kept coin is lost."],
        [],
    )
    with keys.expect_response("**/api/commands*"):
        strike(keys, "Shift+R")
    assert table.coins() == (10, 0, 0, 2)


def test_shift_and_s_is_a_critical_shot_and_marks_no_other(table, keys):
    strike(keys, "Escape", "2")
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


def test_stray_typing_is_shown_as_a_fault_and_esc_is_not(keys):
    def ground_after(key):
        keys.keyboard.press(key)
        return keys.locator("#toast").evaluate("toast => getComputedStyle(toast).backgroundColor")

    def ground(name):
        paint = "(body, ground) => (body.style.color = ground, getComputedStyle(body).color)"
        return keys.locator("body").evaluate(paint, f"var(--{name}-ground)")

    assert [ground_after(key) for key in ("x", "Escape", "x")] == list(map(ground, ("bad", "note", "bad")))
