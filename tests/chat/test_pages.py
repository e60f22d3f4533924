import io
import zipfile
from contextlib import closing

import pytest
from PIL import Image

from coinbowl.chat import webhook
from coinbowl.chat.sender import TROUBLES
from coinbowl.views.pages import PAGES
from coinbowl.views.recap import recap
from coinbowl_web.app import create_app
from coinbowl_web.streams import Streams
from tests.chat.discord import HOOK, TOKEN
from tests.chat.passing import fight
from tests.phones import Hosted, Phone

PNG = b"\x89PNG\r\n\x1a\n and so on"


def client(table, key="gm"):
    if not table.threaded:
        table.start()
    connected = create_app(table.service, Streams(table.service)).test_client()
    connected.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {table.service.keys[key]}"
    return connected


def test_the_gm_connects_the_chat_and_posts_the_recap(table, discord, browser, monkeypatch):
    monkeypatch.setattr(webhook, "API", f"{discord.origin}/api/v10")
    discord.table = table
    fight(table)
    table.do("note", text="**Wolves**, @everyone")
    with closing(Hosted(table)) as hosted, closing(Phone(browser, hosted.port, hosted.key("gm"))) as gm:
        assert gm.open("recap")("#recap-post").count() == 0
        gm.open("gm").fill("#chat", address=discord.address)
        gm.tap("Connect")
        gm.page.get_by_text("not the address of a Discord webhook").wait_for()
        gm.fill("#chat", address=f"https://discord.com/api{HOOK}")
        gm.tap("Connect")
        gm.tap("Send a test message")
        gm.page.get_by_text("The test message is in the group’s chat.").first.wait_for()
        assert gm("#chat [name=address]").input_value() == ""
        gm.switch("Every roll and flip")
        assert table.snapshot.chat.rolls

        gm.open("recap").tap("Post to the group’s chat", sends=False)
        gm.page.get_by_text("The recap is in the group’s chat.").first.wait_for()
        posted = discord.posted[1]
        assert posted.shown.split("\n") == recap(table.snapshot, table.service.history, None).lines
        assert "**Wolves**, @everyone" in posted.shown and (posted.markup, posted.pings) == ([], [])
        name, picture = posted.files["files[0]"]
        with Image.open(io.BytesIO(picture)) as image:
            assert (name, image.format) == ("recap.png", "PNG")
            assert image.width >= 800 and len(image.getcolors(10**6)) > 50

        discord.deleted = True
        gm.open("gm").tap("Send a test message")
        gm("#chat").get_by_text(TROUBLES["gone"]).wait_for()
        gm.tap("Stop posting")
        gm("#chat").get_by_text("It posts no secret.").wait_for()


def test_only_the_gm_has_a_say(linked):
    player = client(linked(), "table")
    for kind in ("set_chat", "test_chat", "stop_chat"):
        assert player.post("/api/commands", json={"type": kind}).status_code == 403
    assert player.post("/api/chat/recap", data=PNG).status_code == 403
    assert "recap-post" not in player.get("/recap").text


@pytest.mark.parametrize(
    ("archers", "body", "status", "words"),
    [(None, b"<svg/>", 400, "must be a PNG"), (None, PNG * 500_000, 413, "8 MB"), ({}, PNG, 409, "no recap")],
    ids=["svg", "large", "empty"],
)
def test_a_recap_that_cannot_be_posted_says_why(linked, archers, body, status, words):
    answer = client(linked(archers)).post("/api/chat/recap", data=body)
    assert answer.status_code == status and words in answer.json["error"]


def test_a_second_tap_does_not_post_the_recap_twice(linked, discord):
    gm = client(linked())
    discord.may_answer.clear()
    assert [gm.post("/api/chat/recap", data=PNG).status_code for _ in range(2)] == [202, 409]
    discord.may_answer.set()


def test_the_address_is_in_no_page_export_report_or_other_file(table, discord, monkeypatch):
    monkeypatch.setattr(webhook, "API", f"{discord.origin}/api/v10")
    discord.table, gm = table, client(table)
    command = {"type": "set_chat", "address": f"https://discord.com/api{HOOK}", "id": "a1"}
    answers = [gm.post("/api/commands", json=command), gm.post("/api/doctor/status")]
    fight(table)
    paths = (*PAGES, "api/state", "chronicle.json", "api/campaign", "api/report")
    answers += [gm.get(f"/{path}") for path in paths]
    seen = [answer.data for answer in answers]
    for packed in [body for body in seen if body.startswith(b"PK")]:
        with zipfile.ZipFile(io.BytesIO(packed)) as files:
            seen += map(files.read, files.namelist())
    for answer in answers:
        answer.close()
    assert {answer.status_code for answer in answers} == {200} and len(seen) > len(answers)
    assert not any(TOKEN.encode() in body for body in seen)
    table.close()
    files = [file for file in table.data.path.rglob("*") if file.is_file()]
    assert [file.name for file in files if TOKEN.encode() in file.read_bytes()] == ["settings.txt"]
