"""A figure is the same wherever it is shown."""

from coinbowl.views import chronicle
from coinbowl.views.display import display
from coinbowl.views.evenings import whole_evening
from coinbowl.views.play import play


def fights_of(table, evening):
    return [len(shots) for shots in whole_evening(table.snapshot, table.service.history, evening).fights]


def paragraphs_of(table, evening):
    return list(chronicle.chronicle(table.snapshot, table.service.history, "player", evening).fights.values())


def test_a_shot_is_told_on_the_evening_that_it_was_made(sit):
    table = sit()
    for day, faces, search in [(6, "HHT", False), (13, "H", False), (20, "", True)]:
        table.do("set_time", now=f"2030-03-{day:02}T20:00:00+00:00")
        if day == 6:
            table.do("add_character", name="Wren", arrows=12)
        table.shoot(faces)
        if search:
            table.do("search")
    assert [fights_of(table, evening) for evening in (1, 2, 3)] == [[3], [1], []]
    assert paragraphs_of(table, 2) == ["Wren shot 1 and kept 1. The fight goes on."]
    assert paragraphs_of(table, 3) == ["3 arrows came back."]


def test_an_evening_longer_than_a_page_is_counted_whole(table, monkeypatch):
    monkeypatch.setattr(chronicle, "LINES_ON_A_PAGE", 10)
    for _ in range(12):
        table.shoot("H")
        table.do("search")
    assert fights_of(table, 1) == [1] * 12


def test_lost_is_this_fights_as_kept_is(table):
    table.shoot("TTH")
    table.do("search")
    table.shoot("HT")
    [wren] = play(table.snapshot, "player").archers
    assert (wren.kept, wren.lost, table.quiver().lost) == (1, 1, 3)


def test_under_half_the_display_and_the_phone_both_say_shot(sit, client):
    table = sit({"Wren": 12}, search="half")
    table.do("shoot")
    for path in ("/", "/display"):
        page = client(table).get(path).text
        assert ("</b> shot<" in page, "</b> kept<" in page) == (True, False)


def test_the_screen_and_the_voice_count_the_kind_that_was_shot(table):
    table.do("add_ammunition", character="Wren", name="fire arrows", count=4)
    table.shoot("H")
    assert "Eleven" in table.snapshot.latest[-1].say
    assert display(table.snapshot, "player").last_coin.caption.endswith("11\N{NO-BREAK SPACE}arrows left.")


def test_the_chronicle_tells_a_face_that_was_read_from_one_that_was_pressed(table, client):
    table.do("shoot")
    table.land("H")
    table.shoot("T")
    table.do("correct", result="heads")
    lines = client(table).get("/chronicle.json").json["lines"]
    assert [line["faces"] for line in lines if line["faces"]] == ["read", "pressed", "pressed"]
    for path, mark in [("/chronicle", "(read)"), ("/chronicle.md", "(read)"), ("/chronicle.csv", '"read"')]:
        assert client(table).get(path).text.count(mark) == 1
