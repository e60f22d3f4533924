"""The coins alone are the interface, and the table gives something back."""

from itertools import count

import pytest
from playwright.sync_api import expect

from coinbowl.views.display import display
from coinbowl.views.play import play
from coinbowl_vision import Coin, Floor
from coinbowl_vision.virtual.dish import _disc
from coinbowl_vision.virtual.mint import strange_coin
from tests import showcase
from tests.phones import TABLET

FIGHTS = [
    {"Wren": "HTH", "Bram": "TT", "Moss": "HH"},
    {"Wren": "TH", "Bram": "HHT", "Moss": "T"},
    {"Wren": "HH", "Bram": "TH", "Moss": "HTH"},
]
# Stands in for the browser's voice, and finishes a sentence only when the test says so.
LISTENER = """
    window.said = [];
    speechSynthesis.speak = (utterance) => utterance.text && said.push(utterance);
"""


def test_a_whole_evening_takes_at_most_twenty_taps(sit, phone):
    table, ids = sit(settings={"mount": None}), count(1000)
    table.do("set_device", camera="browser")
    table.service.cameras.lookout.switch(None)  # the test gives the floors
    table.see(Floor(size=(960, 720)))
    gm = phone(table, "gm")
    gm.tap("Just the coins")
    gm.tap("Camera above")
    gm.tap("That is right")
    for number, name in enumerate(FIGHTS[0]):
        gm.fill("#first-archers", character=name)
        gm.tap("Tip coins in")
        discs = [_disc(strange_coin(2 * number + n % 2), n) for n in range(2)] * 4
        table.see(Floor(coins=tuple(Coin(next(ids), 0, 0, 80, None, None, 0, disc) for disc in discs)))
        gm.tap("Face 1")
    table.land("T", kind="Wren’s coins")
    gm.tap("Yes, tails is up")
    for fight in FIGHTS:
        before = gm.taps
        for name, faces in fight.items():
            for face in faces:
                table.wait(5)
                table.land(face, kind=f"{name}’s coins")
        assert (gm.taps, table.question) == (before, None)
        table.wait(5)
        if fight is FIGHTS[1]:
            gm.tap("Shoot for Bram")  # a slip
            gm.tap("No shot")
        gm.tap("Recover arrows")
    assert sum(len(faces) for fight in FIGHTS for faces in fight.values()) == 20
    assert [table.coins(name) for name in FIGHTS[0]] == [(6, 0, 0, 2), (4, 0, 0, 4), (6, 0, 0, 2)]
    assert gm.taps <= 20


def test_an_old_slip_is_mended_from_its_numbered_row(sit, phone):
    table = sit({"Wren": 12, "Bram": 12})
    table.shoot("THHH")
    wren = phone(table)
    expect(wren(".shots summary").last).to_contain_text("1.")
    expect(wren(".shots button:visible")).to_have_count(0)
    for shot, mend in enumerate(["It was Bram’s", "It was tails", "No shot"], 1):
        wren.tap(wren(f"#shot-{shot} summary"), sends=False)
        wren.tap(mend, f"#shot-{shot}")
    assert (table.coins(), table.coins("Bram")) == ((10, 0, 1, 1), (11, 0, 0, 1))


def test_a_low_bowl_offers_to_buy_or_borrow(sit, phone):
    table = sit({"Wren": 1, "Bram": 20})
    wren = phone(table)
    wren.tap("Borrow 5 from Bram")
    assert (table.coins()[0], table.coins("Bram")[0]) == (6, 15)
    expect(wren(".restock")).to_have_count(0)


def test_what_to_put_back_stays_until_that_archers_count_changes_and_never_returns(sit):
    table = sit({"Wren": 12, "Bram": 12})
    table.shoot("HHH")
    table.do("search")
    table.shoot("H", character="Bram")
    assert play(table.snapshot, "player").archers[0].handling == "Put 3 back in the bowl."
    table.do("give_arrows", character="Wren", count=2, to="Bram")
    table.do("give_arrows", character="Bram", count=2, to="Wren")
    assert play(table.snapshot, "player").archers[0].handling is None


def test_a_keyboard_is_a_panel_except_while_typing(sit, phone):
    table = sit({"Wren": 12, "Bram": 12})
    pad = phone(table).open("chronicle")
    pad("#note input").press_sequentially("shh")
    pad("#note input").blur()
    for key in ("Escape", "s", "h", "2", "t", "2", "z", "r"):
        pad.page.keyboard.press(key)
    expect(pad("#ticker")).to_contain_text("recovers 1 arrow")
    assert (table.coins(), table.coins("Bram")) == ((12, 0, 0, 0), (11, 0, 0, 1))
    pad.page.keyboard.press("?")
    expect(pad("h1")).to_have_text("Keyboard")


def test_the_voice_is_short_and_never_falls_behind_in_a_volley(sit, phone):
    table = sit({"Wren": 10}).claim(Wren="Penny")
    speaker = phone(table, viewport=TABLET)
    speaker.page.add_init_script(LISTENER)
    speaker.open("display").tap("Words", sends=False)

    def finish(sentences):
        speaker.page.wait_for_function(f"() => said.length == {sentences}")
        return speaker.page.evaluate("() => (said.at(-1).onend(), said.map((one) => one.text))")

    finish(1)
    table.land("H")
    assert finish(2)[-1] == "Wren, kept. Nine left."
    for faces in ("HTH", "THT", "HT"):
        table.wait(2)
        table.land(faces)
        speaker.caught_up()
    said = speaker.page.evaluate(
        "() => { for (let n = 0; n < 9; n++) said.at(-1).onend(); return said.map((one) => one.text) }"
    )
    assert (len(said) <= 7, said[-2:]) == (True, ["Wren, kept.", "Wren, lost. Last arrow."])


def test_the_display_makes_a_moment_of_a_flip_with_the_real_coin(sit, phone):
    table = sit({"Wren": 2}, settings={"mount": "above"}).claim(Wren="Penny")
    screen = phone(table, viewport=TABLET).open("display")
    table.land("H")
    expect(screen(".moment.now p")).to_have_text(["Wren", "Kept", "Last arrow"])
    assert (
        screen(".moment img").evaluate("picture => picture.decode().then(() => picture.naturalWidth)") == 160
    )
    expect(screen(".bowl img")).to_have_count(1)


@pytest.mark.parametrize(("mount", "own"), [("above", True), ("below", False)])
def test_a_picture_beside_a_result_shows_that_face(sit, mount, own):
    table = sit({"Wren": 12}, settings={"mount": mount}).claim(Wren="Penny")
    table.land("H")
    shown = display(table.snapshot, "player").moment.likeness
    assert (shown.result, shown.coin is not None, shown.kind) == ("heads", own, None if own else "Penny")
    table.do("correct", result="tails")
    shown = play(table.snapshot, "player").last_coin.likeness
    assert (shown.result, shown.coin) == ("tails", None)


def test_no_shared_screen_shows_a_secret_to_the_gms_key(sit, client):
    showcase.stage(table := sit())
    table.do("abandon_stalk")
    table.do("hunt", {"hunt": [6] * 5, "creature": 12})
    gm = client(table, "gm")
    assert "moss bear" in gm.get("/hunt").text
    for path in ("/display", "/overlay", "/send", "/recap", "/recap.svg", "/api/state"):
        assert not any(secret in gm.get(path).text for secret in ("moss bear", "Afraid of crows")), path


def test_the_recap_is_a_png_and_a_few_lines_and_a_fight_is_a_paragraph(sit, phone):
    table = sit({"Wren": 12, "Bram": 12})
    table.shoot("HHHHH")
    table.shoot("HT", character="Bram")
    table.do("search")
    table.do("note", text="<b>Wolves</b> & rain")
    wren = phone(table).open("recap")
    assert wren("#recap-lines").input_value().splitlines()[1:] == [
        "1 fight and 7 shots.",
        "Wren: 5 shots, 5 heads. One evening in 32 is so lucky. 12 arrows left.",
        "Bram: 2 shots, 1 head. 11 arrows left.",
        "The longest run: Wren’s 5 heads.",
        "“<b>Wolves</b> & rain”",
    ]
    wren.page.wait_for_function(
        "() => document.getElementById('recap-save').href.startsWith('data:image/png')"
    )
    wren.open("chronicle")
    expect(wren(".combat > p")).to_have_text(
        "Wren shot 5 and kept 5. Bram shot 2 and kept 1. 6 arrows came back."
    )
    expect(wren.page.get_by_text("Bram shoots.").first).to_be_hidden()


@pytest.mark.parametrize(
    ("preset", "tabs"),
    [
        ("Fifth edition", []),
        ("Amongst the Ruins", ["Hunt", "Care"]),
        ("A solo hunt", ["Stalk"]),
        ("Golden Fields", ["Kids"]),
        ("Packs and gear", ["Packs"]),
    ],
)
def test_a_preset_turns_on_what_it_needs_and_hides_the_rest(sit, phone, preset, tabs):
    wren = phone(sit())
    wren.tap(preset, sends=False)
    wren.page.wait_for_url(f"**/{tabs[0].lower()}" if tabs in (["Kids"], ["Packs"]) else "**/")
    expect(wren("#tabs a")).to_have_text(["Table", *tabs, "More"])


def test_a_campaign_starts_in_the_morning(table, client):
    table.do("pass_time", minutes=10)
    assert "Day 1, 6:10" in client(table).get("/").text
