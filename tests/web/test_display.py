"""The screen at the table's end."""

import pytest
from playwright.sync_api import expect

from coinbowl.views.display import display
from coinbowl_vision import Floor
from tests import showcase
from tests.phones import TABLET, TELEVISION

CUT_OFF = """() => [...document.querySelectorAll("#live *")]
    .filter((one) => one.checkVisibility() && !one.closest(".unseen, .moment, svg *, #rolls"))
    .filter((one) => {
        const box = one.getBoundingClientRect();
        const foot = one.closest("main") ? document.getElementById("dock").offsetTop : innerHeight;
        return box.top < -1 || box.bottom > foot + 1 || box.right > innerWidth + 1;
    })
    .map((one) => one.outerHTML.slice(0, 80))"""


@pytest.fixture
def rolling(sit):
    return sit({"Wren": 12}, settings={"mount": "above"}, free_rolls=True).claim(Wren="Penny")


def shown(table):
    return display(table.snapshot, "player")


def test_everything_is_on_one_screen_whatever_is_being_played(sit, phone):
    showcase.stage(table := sit())
    for name in ("Moss", "Odo", "Ash"):
        table.do("add_character", name=name, arrows=30)
    screen, panels = phone(table).open("display"), []
    for step in [
        lambda: showcase.sight(table),
        lambda: (table.do("abandon_stalk"), table.do("hunt", {"hunt": [6] * 5})),
        lambda: table.do("take_item", carrier="Odo", name="Rope"),
        lambda: table.do("add_injury", character="Odo", name="Cut", kind="burn", severity=1),
        lambda: table.do("add_enemy", name="A goose"),
        lambda: (table.shoot("H", character="Odo"), table.do("shoot")),
    ]:
        step()
        screen.caught_up()
        panels.append(shown(table).panel)
        for size in (TELEVISION, TABLET, {"width": 1280, "height": 600}, {"width": 768, "height": 1024}):
            screen.page.set_viewport_size(size)
            screen.page.evaluate("new Promise(requestAnimationFrame)")
            assert screen.page.evaluate(CUT_OFF) == [], (panels, size)
            assert screen.page.evaluate("document.documentElement.scrollHeight") == size["height"]
    assert panels == ["stalk", "hunt", "packs", "care", "kids", None]


def test_a_slow_link_still_gets_the_coin_that_was_kept(rolling, client):
    rolling.land("H")
    kept, screen = shown(rolling).moment.likeness.coin, client(rolling)
    at_once = screen.get(f"/pictures/landing/{kept}.jpg").data
    rolling.wait(5)
    rolling.land("T")
    lost = screen.get(f"/pictures/landing/{shown(rolling).moment.likeness.coin}.jpg").data
    assert screen.get(f"/pictures/landing/{kept}.jpg").data == at_once != lost


@pytest.mark.parametrize(
    ("dice", "headline", "moment"),
    [
        ([("d20", 17)], "17", None),
        ([("d20", 20)], "Natural 20", "Natural 20"),
        ([("d20", 1)], "Natural 1", "Natural 1"),
        ([("d20", 4), ("d20", 20)], "4 and 20", "Natural 20"),
        ([("d6", 1), ("d8", 5)], "6", None),
        ([("d100", 40), ("d10", 2)], "42", None),
        ([("d12", None)], "Unsure", None),
    ],
)
def test_a_free_roll_takes_the_stage_and_a_natural_is_a_moment(rolling, dice, headline, moment):
    rolling.throw(*dice)
    screen = shown(rolling)
    assert (screen.roll.headline, screen.moment and screen.moment.headline) == (headline, moment)


def test_a_roll_is_shown_as_the_camera_saw_it_and_then_joins_the_evenings(rolling, phone):
    screen = phone(rolling, viewport=TABLET).open("display")
    rolling.land("H", dice=[("d20", 20)])
    expect(screen(".moment.now .headline")).to_have_text("Natural 20")
    expect(screen("#thrown img")).to_have_count(2)
    rolling.wait(5)
    rolling.land("T")
    expect(screen("#thrown .headline")).to_have_text("Tails")
    expect(screen("#rolls .die.best b")).to_have_text("20")


def test_no_picture_of_an_underside_and_none_for_a_stranger(sit, rolling):
    below = sit({"Wren": 12}, folder="below", free_rolls=True)
    for table in (rolling, below):
        table.throw(3)
    views = [shown(rolling), display(rolling.snapshot, "guest"), shown(below)]
    assert [view.roll.dice[0].pictured for view in views] == [True, False, False]


def test_a_roll_leaves_an_open_stalk_on_the_stage(sit):
    table = sit({"Wren": 12}, settings={"mount": "above"}, free_rolls=True, stalk=True)
    table.do("begin_stalk", {"track": 2})
    table.throw(("d8", 5))
    assert (shown(table).panel, shown(table).moment.headline) == ("stalk", "5")


def test_an_open_chore_is_shown(rolling, client):
    rolling.see(Floor())
    rolling.do("count_coins", character="Wren")
    assert "Counting Wren’s arrows" in client(rolling).get("/display").text
