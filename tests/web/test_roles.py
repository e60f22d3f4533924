"""What a player may take back, and who sets the date."""

import pytest
from playwright.sync_api import expect

from coinbowl.runtime.commands import Refused
from coinbowl.views.chronicle import lines
from tests.sitting import command


@pytest.mark.parametrize("undo", [command("undo"), command("press", button="undo")])
def test_only_the_gm_takes_back_the_gms_step(table, undo):
    table.do("name_region", name="Dunes")
    with pytest.raises(Refused, match="only the GM"):
        table.send(undo, gm=False)
    table.send(undo, gm=True)
    assert "Dunes" not in table.told()


@pytest.mark.parametrize(("gm", "traces"), [(False, 1), (True, 0)])
def test_a_secret_that_a_player_saw_and_undid_is_in_the_gms_chronicle(table, client, gm, traces):
    table.sheet("Wren", hunt_as="nature")
    table.do("form_party", leader="Wren", region="Sallow Fen")
    table.do("hunt", {"hunt": [1, 2, 3], "creature": 1})
    table.do("close_omen", omen=1, follow=True)
    table.send(command("undo"), gm=gm)
    for path in ("/chronicle", "/chronicle.md"):
        assert client(table, "gm").get(path).text.count("a player saw something hidden") == traces
        assert "a player saw" not in client(table).get(path).text


def test_the_gms_download_says_that_it_holds_secrets_and_there_is_one_for_players(table, client):
    table.sheet("Wren", hunt_as="nature")
    table.do("form_party", leader="Wren", region="The Tanglewood")
    table.do("hunt", {"hunt": [1, 2, 3], "creature": 1})
    for suffix in ("md", "csv", "json"):
        for query, secret in [("", True), ("?for_players", False)]:
            file = client(table, "gm").get(f"/chronicle.{suffix}{query}")
            assert ("Red deer" in file.text, "secrets" in file.headers["Content-Disposition"]) == (
                secret,
                secret,
            )
    assert "It holds secrets" in client(table, "gm").get("/chronicle.md").text


def test_a_phone_is_told_that_its_key_has_been_changed(table, client, phone):
    wren, late = phone(table), client(table)
    table.do("change_key", key="table")
    expect(wren("#old-key")).to_contain_text("has been changed")
    assert ["has been changed" in late.get(path).text for path in ("/", "/hunt")] == [True, True]
    assert "has been changed" not in client(table, "guest").get("/").text


def test_the_first_date_stands_until_the_gm_gives_another(table):
    def year_after(year, *, gm, offer=True):
        table.send(command("set_time", now=f"{year}-03-06T20:00:00+00:00", offer=offer), gm=gm)
        table.do("note", text="Now.")
        return int(list(lines(table.service.history(), "gm"))[-1].time[:4])

    assert [year_after(2030, gm=False), year_after(2031, gm=False)] == [2030, 2030]
    assert [year_after(2032, gm=True), year_after(2033, gm=True)] == [2032, 2032]
    assert year_after(2034, gm=True, offer=False) == 2034
