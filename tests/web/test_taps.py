"""A tap does what was meant, once, and an open page is never stale."""

import re
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

import coinbowl_web
from coinbowl.rules.golden_fields.kids import Kids


def tap_again_after(button, *gaps):
    """By the page's own clock, so that a slow machine changes nothing."""
    button.evaluate(
        """async (button, gaps) => {
            let now = performance.now() + 5000;
            performance.now = () => now;
            for (const gap of [0, ...gaps]) {
                now += gap;
                const answered = new Promise((done) => document.addEventListener("shown", done));
                button.click();
                await Promise.race([answered, new Promise((done) => setTimeout(done, 400))]);
            }
        }""",
        list(gaps),
    )


@pytest.mark.parametrize(("gaps", "shots"), [([300, 300], 3), ([120], 1)])
def test_taps_on_shoot_count_unless_they_are_a_slip(table, phone, gaps, shots):
    wren = phone(table)
    tap_again_after(wren.button("Shoot"), *gaps)
    expect(wren('[data-count="bowl"]')).to_have_text(str(12 - shots))


def test_a_double_tap_on_a_form_acts_once(sit, phone):
    table = sit({"Wren": 12}, care=True)
    gm = phone(table, "gm").open("gm")
    tap_again_after(gm.button("Call a rest"), 350)
    gm.caught_up()
    assert table.minutes == 360


def test_a_row_that_someone_else_has_just_moved_takes_no_tap(table, phone):
    table.shoot("HH")
    wren = phone(table)
    wren.unfold("1.")
    wren.page.evaluate("performance.now = () => 1e6 + skipped")
    table.shoot("H")
    wren.caught_up()
    wren.button("It was tails", "#shot-1").click()
    expect(wren("#toast")).to_contain_text("has just moved")
    wren.tap("It was tails", "#shot-1")
    assert table.coins() == (9, 0, 2, 1)


def test_what_came_of_a_tap_is_said_once_and_whole(table, phone):
    gm = phone(table, "gm").open("gm")
    gm.tap("An hour")
    assert gm("#live").inner_text().count("Time passes") == 1
    expect(gm("#ticker")).to_have_text("Time passes: 1 hour.")
    table.do("note", text="A long, long note. " * 10)
    gm.caught_up()
    expect(gm("#ticker")).to_be_in_viewport(ratio=1)
    assert gm("#ticker").evaluate("line => line.scrollHeight - line.clientHeight") == 0


def test_dice_are_tapped_and_two_rolls_in_a_row_look_different(sit, phone):
    table = sit(golden_fields=True, real_dice=True)
    table.do("roll_kid", name="Tom")
    tom, looks = phone(table).open("kids"), []
    while asked := table.question:
        looks.append(tom(".question").get_attribute("class"))
        for _ in asked.dice:
            tom.tap("3", ".question > .pad")
            expect(tom(f"#roll-{asked.id} .wanted")).to_have_count(
                int(table.question is not None and table.question.id == asked.id)
            )
    assert all(one != other for one, other in pairwise(looks))
    tom.tap(tom("#last-roll summary").first, sends=False)
    tom.tap("5", "#last-roll")
    assert (table[Kids].by_character[0].wits, table.snapshot.recent[-1].step.record.answers[-1].reply[0]) == (
        10,
        5,
    )


def test_the_page_keeps_its_place_when_a_question_takes_the_focus(table, phone):
    table.do("shoot")
    wren = phone(table).open("rules")
    wren.button("Heads", "#dock").focus()
    assert wren.page.evaluate("[scrollY, document.body.scrollHeight > innerHeight + 100]") == [0, True]


def test_the_chronicle_follows_the_table_and_a_note_stays_in_its_campaign(table, phone):
    wren = phone(table).open("chronicle")
    table.do("note", text="It rained.")
    expect(wren("blockquote")).to_have_text("It rained.")
    table.do("undo")
    expect(wren("blockquote")).to_have_count(0)
    wren.fill("#note", text="For the first campaign")
    table.do("new_campaign", name="Second")
    expect(wren("#story")).to_contain_text("Nothing has happened yet.")
    wren.tap("Add")
    expect(wren("#toast")).to_contain_text("switched to “Second”")
    expect(wren("#note input")).to_have_value("For the first campaign")


def test_the_gms_second_device_shows_the_new_key(table, phone):
    second = phone(table, "gm").open("gm")
    table.do("change_key", key="table")
    expect(second("#keys")).to_contain_text(table.service.keys["table"])


def test_kept_coins_that_are_put_right_after_a_search_can_be_recovered(table, phone):
    table.do("adjust_quiver", character="Wren", kept=2)
    phone(table).tap("Recover arrows")
    assert table.coins() == (14, 0, 0, 0)


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"type": "add_character", "name": "Wren", "arrows": 250}, "“Arrows” can be 200 at most."),
        ({"type": "add_character", "name": "W" * 41}, "“Name” is too long: 40 characters at most."),
        ({"type": "add_character", "name": "Wren", "arrows": 1.5}, "“Arrows” must be a whole number."),
        ({"type": "add_character"}, "That needs a value for “name”."),
        ({"type": "dance"}, "“Type” cannot be 'dance'."),
        (
            {
                "type": "write_creature",
                "region": "Fen",
                "creature": {"name": "Eel", "weight": 1, "omens": ["x" * 201]},
            },
            "Number 1 of the omens is too long: 200 characters at most.",
        ),
    ],
)
def test_every_refusal_is_a_plain_sentence(table, client, fields, sentence):
    assert client(table, "gm").post("/api/commands", json=fields).json == {"error": sentence}


def test_nothing_is_used_that_ios_15_lacks():
    newer = {
        "css": r"&|:has\(|color-mix|(?<![\w-])(scale|rotate|translate):|@container|@layer",
        "js": r"\.at\(|structuredClone|findLast|Object\.hasOwn|\(\?<[=!]|toSorted|toReversed",
    }
    for suffix, pattern in newer.items():
        for file in (Path(coinbowl_web.__file__).parent / "static").glob(f"*.{suffix}"):
            assert not re.search(pattern, file.read_text(encoding="utf-8")), file.name
