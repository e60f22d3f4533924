"""What must be true of the pages of the hunt, the stalk, Load, Objects of Care and Golden Fields."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from coinbowl.rules.load.packs import Packs
from coinbowl.rules.stalk.maps import Maps
from coinbowl.views.frame import frame
from coinbowl_web.pages import PAGES, Renderer
from tests import showcase

TABS = ["hunt", "stalk", "packs", "care", "kids"]
UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"


@pytest.fixture
def staged(sit):
    table = sit()
    showcase.stage(table)
    return table


def test_each_result_of_a_hunt_is_in_view_from_an_empty_table_on(table, phone):
    gm = phone(table, "gm").open("hunt")
    gm.tap("Wren is a hunter by Nature")
    expect(gm("#party-new summary")).to_be_in_viewport()
    gm.tap("Save the party")
    table.dice.load(hunt=[1, 2, 3, 4, 5, 6, 1, 1, 2], creature=[1, 1, 5])
    for outcome in ("A trail", "An old trail", "A fresh trail"):
        expect(gm.button("Hunt", "#ready")).to_be_in_viewport(ratio=1)
        gm.tap("Hunt", "#ready")
        expect(
            gm(
                ".outcome",
            ).filter(has_text=outcome)
        ).to_be_in_viewport(ratio=1)
    for button in ("Ask", "Yes"):
        gm.tap(button)
    expect(gm("#last-hunt").get_by_text("The GM says yes")).to_be_in_viewport()
    gm.tap("Follow")
    expect(gm("#omen-3 .answer").get_by_text("Wild boar")).to_be_in_viewport()


def test_every_omen_is_listed(staged):
    staged.sheet("Bram", scout=False)
    staged.do("form_party", leader="Wren", region="The Tanglewood")
    for _ in range(35):
        staged.do("hunt", {"hunt": [1, 2, 3]})
    assert Renderer().document("hunt", staged.snapshot, "player").count('id="omen-') == 37


def test_whatever_removes_something_asks_first(staged, phone):
    staged.do("set_helper", name="Pip", kind="follower")
    gm, losing = phone(staged, "gm"), set()
    kinds = "remove_|abandon_stalk|roll_trails|dismiss_helper|empty_memory|end_encounter|retire"
    for name in [*TABS, "regions", "maps", "characters", "between stalks"]:
        if name not in PAGES:
            staged.do("abandon_stalk")
        buttons = gm.open(name if name in PAGES else "stalk")("button[data-send]")
        for sends, asks in buttons.evaluate_all("all => all.map((b) => [b.dataset.send, b.dataset.confirm])"):
            if found := re.search(
                rf'{kinds}|write_creature|"follow":false|"to":null|drop_item(?!.*count)', sends
            ):
                assert "?" in (asks or ""), sends
                losing.add(found[0])
            if "retire" in sends and "Bram" in sends:
                assert "Mail and Torch ×4" in asks
    assert len(losing) == 11


def test_the_ending_of_a_stalk_comes_into_view(staged, phone):
    wren = phone(staged).open("stalk")
    wren.unfold("give it up")
    wren.tap("Give the stalk up")
    expect(wren("#chase").get_by_text("The stalk is given up.")).to_be_in_viewport()


def test_the_painter_stays_on_its_map_when_a_player_picks_another(staged, phone):
    gm = phone(staged, "gm").open("maps")
    staged.do("choose_map", map="Raven Scar")
    gm.caught_up()
    gm.tap("Column 11, row 14")
    assert [land.own_trails for land in staged[Maps].all] == [((10, 13),), ()]


def test_part_of_a_pile_is_handed_over_and_a_second_pip_is_refused(staged, phone):
    staged.do("set_helper", name="Pip", kind="follower", strength=3)
    bram = phone(staged).open("packs")
    bram.tap("Torch ×4", sends=False)
    bram.fill("#held", count=3)
    bram.tap("Stow it here, with Pip")
    assert [(i.carrier, i.count) for i in staged[Packs].items if i.name == "Torch"] == [(1, 1), (-1, 3)]
    expect(bram("#held")).to_be_hidden()
    bram.unfold("Followers and carts")
    bram.fill("#new-follower", name="pip")
    bram.tap("Add", "#new-follower")
    assert (bram.status, staged[Packs].helpers[0].strength) == (409, 3)


def test_the_button_under_one_box_of_cigars_spends_that_box(sit, phone):
    table = sit({"Wren": 0}, care=True)
    for _ in range(2):
        table.do("find_object", character="Wren", object="cigars")
    wren = phone(table).open("care")
    wren.page.evaluate(UNFOLD)
    wren.tap("Smoke one", "#object-0-2")
    assert [item.uses for item in table[Packs].items] == [6, 5]


def test_each_term_is_explained_where_it_stands(staged):
    renderer = Renderer()

    def terms(name):
        return set(re.findall("<dfn>(.*?)</dfn>", renderer.document(name, staged.snapshot, "player")))

    assert {"omen", "edge"} <= terms("hunt")
    assert {"HD", "feat", "Sam Slick"} <= terms("kids")
    assert "Proximity" in terms("stalk")
    showcase.sight(staged)
    assert "shift" in terms("stalk")


def test_the_style_sheet_has_nothing_that_safari_15_drops():
    css = files("coinbowl_web").joinpath("static/stalk.css").read_text()
    css = re.sub(r"@supports .*", "", css)
    assert re.findall(r"&|:has\(|color-mix|\ddvh|[ {;](?:scale|rotate|translate):", css) == []


def display(renderer, table, name):
    """A system's fragment, as the Display includes it."""
    page = f'{{% import "parts.html" as ui with context %}}{{% include "{name}-display.html" %}}'
    shown = {"view": PAGES[name].view(table.snapshot, "guest"), "frame": frame(table.snapshot, "gm")}
    return renderer._templates.from_string(page).render(**shown)


def test_the_display_of_each_system_has_its_news_and_no_secret_or_button(sit, staged):
    renderer, empty = Renderer(), sit(folder="empty")
    staged.do("stalk_on", {"encounter": 1, "creature": 12})
    news = {
        "hunt": "A fresh trail",
        "stalk": "An encounter",
        "packs": "Wren",
        "care": "Essence",
        "kids": "Scarecrow",
    }
    for name, words in news.items():
        assert "<h2>" in display(renderer, empty, name)
        assert words in (html := display(renderer, staged, name))
        assert re.findall("Red deer|wolves|moss bear|crows|token animal|roamed|<button|data-send", html) == []
