"""The evening, as the group's chat gets it."""

from base64 import b64encode
from xml.etree import ElementTree

from coinbowl.views.recap import recap
from tests.rules.plain import NORTH, begin, lay_out_plain


def lines(table, evening=None):
    return recap(table.snapshot, table.service.history, evening, table.service.free_rolls()).lines[1:]


def test_it_has_the_natural_20s_the_longest_run_and_what_is_left_of_each_kind(sit):
    table = sit({"Wren": 12, "Bram": 1}, settings={"mount": "above"}, free_rolls=True)
    table.do("add_ammunition", character="Wren", name="fire arrows", count=3)
    table.shoot("HTTTH")
    table.shoot("H", ammunition="fire arrows")
    for dice in ([("d20", 20), ("d20", 20)], [("d20", 19), ("d100", 20)]):
        table.wait(5)
        table.throw(*dice)
    assert lines(table) == [
        "1 fight and 6 shots.",
        "Wren: 6 shots, 3 heads. 9 arrows and 3 fire arrows left.",
        "Bram: No shots. 1 arrow left.",
        "The longest run: Wren’s 3 tails.",
        "2 natural 20s.",
    ]


def test_a_natural_20_stays_with_its_own_evening(sit):
    table = sit({"Wren": 12}, settings={"mount": "above"}, free_rolls=True)
    table.do("set_time", now="2031-03-07T20:00:00+00:00")
    table.shoot("H")
    table.throw(("d20", 20))
    evening = table.snapshot.recent[-1].evening
    table.do("set_time", now="2031-03-14T20:00:00+00:00")
    table.shoot("H")
    assert ("1 natural 20." in lines(table, evening), "1 natural 20." in lines(table)) == (True, False)


def test_a_stalk_is_no_fight(sit):
    table = sit({"Lucy": 5}, stalk=True)
    lay_out_plain(table)
    begin(table, track=11, distance=3, direction=NORTH)
    table.do("shoot", {"shot": [2, 4]})
    table.flip("H")
    assert lines(table)[:2] == ["1 stalk and 1 shot.", "Lucy’s stalk of the red stag ended in a kill."]


def test_it_names_a_beast_only_once_the_players_have_met_it(table):
    table.sheet("Wren", hunt_as="nature", intuition=12)
    table.do("form_party", leader="Wren", region="The Tanglewood")
    table.do("hunt", {"hunt": [1, 2, 3], "creature": 1})
    assert not any("deer" in line for line in lines(table))
    table.do("close_omen", omen=1, follow=True)
    assert "Met: Red deer." in lines(table)


def test_the_picture_carries_the_real_coin_and_keeps_names_as_text(sit, client):
    table = sit({"<Wren> & co": 12}).claim(**{"<Wren> & co": "Penny"})
    table.shoot("H")
    picture = ElementTree.fromstring(client(table).get("/recap.svg").text)
    coins = [image.get("href") for image in picture.iterfind(".//{*}image")]
    assert coins == ["data:image/jpeg;base64," + b64encode(table.service.portrait("Penny", "heads")).decode()]
    assert "<Wren> & co" in [text.text for text in picture.iterfind(".//{*}text")]


def test_it_accounts_for_the_shots_that_had_no_flip(table):
    table.shoot("HHT")
    table.do("search")
    table.do("set_house_rules", rules={"search": "half"})
    table.do("shoot")
    assert lines(table)[1].startswith("Wren: 4 shots (2 heads, 1 tail and 1 with no flip). ")
