"""What must be true of every screen."""

from importlib.resources import files

import pytest
from axe_playwright_python.sync_playwright import Axe

from coinbowl_vision import Floor
from coinbowl_web.pages import PAGES
from tests import showcase

NARROW = {"width": 320, "height": 640}
TOO_SMALL = """() =>
    [...document.querySelectorAll("button, input, select, textarea, summary, a, [role=button]")]
    .filter((control) => control.checkVisibility() && !control.closest("p, small"))
    .map((control) => [control.getBoundingClientRect(), control.outerHTML])
    .filter(([box]) => Math.min(box.width, box.height) < 43.5)
    .map(([box, html]) => `${box.width} by ${box.height}: ${html.slice(0, 100)}`)"""

# Each word, with the number of lines that it lies on. Outside a control, one of over ten letters may break.
WORDS = """() => {
    document.querySelectorAll("details").forEach((fold) => (fold.open = true));
    const parts = [...document.querySelectorAll("#live *")].filter((one) => !one.closest(".unseen"));
    const texts = parts.flatMap((one) => [...one.childNodes]).filter((node) => node.nodeType == 3);
    const inControl = (text) => text.parentNode.closest("button, .button, #tabs a");
    const pattern = (text) => (inControl(text) ? /[\\p{L}’]+/gu : /\\b[a-z]{2,10}\\b/gi);
    return texts.flatMap((text) => [...text.data.matchAll(pattern(text))].map((word) => {
        const range = new Range();
        range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
        return [word[0], new Set([...range.getClientRects()].map((box) => box.top)).size];
    }));
}"""

STICKING_OUT = """() => [...document.querySelectorAll("#live *")]
    .filter((one) => !one.closest(".map, .unseen, svg *"))
    .filter((one) => one.getBoundingClientRect().right > innerWidth + 1)
    .map((one) => one.outerHTML.slice(0, 80))"""


def check(phone):
    page = phone.page
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]
    assert page.evaluate(TOO_SMALL) == []


@pytest.fixture
def staged(sit):
    table = sit()
    showcase.stage(table)
    showcase.shoot(table)
    table.do("add_character", name="W" * 40, arrows=200)
    return table


@pytest.mark.parametrize(("role", "theme"), [("gm", "dark"), ("gm", "light"), ("guest", "dark")])
def test_every_page_is_accessible_and_fits_a_narrow_phone(staged, phone, role, theme):
    narrow = phone(staged, role, viewport=NARROW, color_scheme=theme)
    for name in PAGES:
        check(narrow.open(name))


def test_so_are_the_screens_that_come_and_go(sit, staged, phone):
    narrow = phone(staged, viewport=NARROW).open("stalk")
    moments = [
        lambda: showcase.sight(staged),
        lambda: staged.do("shoot", {"shot": [2, 8]}),
        lambda: (staged.answer(), staged.land("?"), narrow.open()),
        lambda: (
            staged.flip("H"),
            staged.do("set_house_rules", rules={"real_dice": True}),
            staged.do("hunt"),
        ),
        lambda: (staged.do("undo"), staged.do("test_flip"), staged.land("?"), narrow.open()),
        lambda: (staged.do("count_coins", character="Wren"), narrow.open()),
        lambda: (staged.see(Floor(fault="No camera.")), staged.do("new_campaign", name="New"), narrow.open()),
    ]
    for moment in moments:
        moment()
        narrow.caught_up()
        check(narrow)


def test_no_word_breaks_in_text_of_twice_the_size(staged, phone):
    staged.do("edit_character", character="W" * 40, name="Moss")
    staged.do("adjust_quiver", character="Wren", perks=["still_usable", "lucky_bastard", "lucky_arrow"])
    staged.shoot("T", character="Wren")
    showcase.sight(staged)
    staged.do("shoot", character="Bram")
    large, broken = phone(staged, "gm"), {}
    large.context.new_cdp_session(large.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for name in PAGES:
        words = large.open(name).page.evaluate(WORDS)
        assert words
        assert name != "play" or ["Minimum", 1] in words
        fits_itself = name in ("display", "overlay")
        assert fits_itself or large("body").evaluate("body => getComputedStyle(body).fontSize") == "32px"
        broken[name] = [word for word, lines in words if lines > 1]
        broken[name] += large.page.evaluate(STICKING_OUT)
    assert not any(broken.values()), str(broken)


@pytest.mark.parametrize("name", ["", "stalk"])
def test_the_first_load_is_under_100_kb(staged, phone, name):
    fresh = phone(staged)
    fresh.context.new_cdp_session(fresh.page).send("Network.clearBrowserCache")
    fresh.open(name)
    sizes = fresh.page.evaluate("performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)")
    assert 30_000 < sum(sizes) < 100_000


def test_reduced_motion_stills_a_coin_in_flight(table, phone):
    table.do("shoot")
    counts = [
        phone(table, reduced_motion=wish).page.evaluate("document.getAnimations().length")
        for wish in ("no-preference", "reduce")
    ]
    assert counts[0] > counts[1] == 0


def test_a_script_is_sent_without_its_comments_and_with_its_line_numbers(table, client):
    source = (files("coinbowl_web") / "static/forms.js").read_text(encoding="utf-8").splitlines()
    with client(table).get("/static/forms.js") as response:
        sent = response.text.splitlines()
    assert sent == ["" if line.strip().startswith(("//", "/**", "*")) else line.strip() for line in source]


def test_the_home_screen_icons_exist(table, client):
    anyone = client(table, "guest")
    with anyone.get("/static/manifest.json") as manifest:
        icons = [icon["src"] for icon in manifest.json["icons"]]
    for icon in [*icons, "/static/icon-180.png"]:
        with anyone.get(icon) as response:
            assert response.mimetype.startswith("image/")
