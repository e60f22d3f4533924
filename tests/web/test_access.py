"""Without the key nothing changes and no picture is seen. Without the GM's, no secret is."""

import itertools
import mimetypes
import re

import pytest

from coinbowl.rules.catalogue import kinds_of
from coinbowl.rules.play import Command
from coinbowl.rules.stalk.chase import Stalking
from coinbowl_web.pages import PAGES
from tests import showcase
from tests.rules.plain import NORTH, lay_out_plain, walk


def every_path(app):
    """Each route, with each value that its `any` converters allow."""
    for rule in app.url_map.iter_rules():
        if rule.endpoint != "static":
            parts = re.split(r"<any\((.*?)\):\w+>", rule.rule)
            choices = [part.split(", ") if n % 2 else [part] for n, part in enumerate(parts)]
            for path in itertools.product(*choices):
                filled = re.sub("<.*?>", "1", "".join(path))
                yield from ((method, filled) for method in sorted(rule.methods - {"HEAD", "OPTIONS"}))


def everything_seen(client):
    seen = {}
    for method, path in every_path(client.application):
        if method == "GET":
            with client.get(path, query_string={"coin": "Stag and bow"}) as response:
                streams = response.mimetype == "text/event-stream"
                seen[path] = response.status_code, next(response.response) if streams else response.data
    return seen


@pytest.fixture
def staged(sit):
    table = sit()
    showcase.stage(table)
    showcase.shoot(table)
    table.service.camera_picture = lambda: b"\xff\xd8 a frame"
    return table


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Bearer é", "Basic d3Jlbg=="])
def test_without_the_key_nothing_changes_and_no_picture_is_seen(staged, client, header):
    guest, before = client(staged, "guest"), staged.snapshot
    guest.environ_base |= {"HTTP_AUTHORIZATION": header} if header else {}
    for method, path in every_path(guest.application):
        if method != "GET":
            assert guest.open(path, method=method, json={"type": "shoot"}).status_code == 401, path
    seen = everything_seen(guest)
    assert not any(b"\xff\xd8" in body or b"/pictures/" in body for _, body in seen.values())
    assert (seen["/"][0], seen["/pictures/camera.jpg"][0], staged.snapshot) == (200, 401, before)


def test_a_stranger_sees_only_the_tally_and_the_display(staged, client):
    guest, player = client(staged, "guest"), client(staged)
    for step in [{"type": "note", "text": "The mayor lies"}] * 2 + [{"type": "undo"}]:
        player.post("/api/commands", json=step)
        seen = everything_seen(guest)
        assert [path for path, (_, body) in seen.items() if b"mayor" in body] == []
    assert b"mayor" in player.get("/chronicle").data
    pages = {"/play", "/display", "/overlay"}
    answered = {path for path, (status, _) in seen.items() if status == 200 and "/live/" not in path}
    assert answered == {"/", *pages, "/api/state", "/api/events", "/api/commands"}
    closed = {f"/{name}" for name in PAGES if b'id=\\"join' in seen[f"/live/{name}"][1]}
    assert closed - pages == {f"/{name}" for name in PAGES} - pages


def test_a_new_route_is_closed(table, client):
    guest = client(table, "guest")
    guest.application.get("/new")(lambda: "A secret.")
    assert guest.get("/new").status_code == 401


def test_another_sites_name_is_refused(sit, client):
    guest = client(sit(settings={"host": "den.example.org", "names": ("pi.fritz.box",)}), "guest")
    ours = ["10.42.0.1:8080", "[fe80::1]:8443", "[::1]", "localhost", "coinbowl", "Coinbowl-2.local.:8080"]
    ours += ["coinbowl.lan", "pi.localdomain", "den.example.org", "pi.fritz.box:80"]
    theirs = ["example.org", "coinbowl.local.example.org", "10.42.0.1.example.org:8080", "notlocal.example"]
    for path in ("/api/state", "/"):
        statuses = [guest.get(path, headers={"Host": host}).status_code for host in ours + theirs]
        assert statuses == [200] * len(ours) + [400] * len(theirs)


@pytest.mark.parametrize("name", ["main.js", "base.css", "icon.svg"])
def test_files_have_their_own_types_whatever_windows_has_registered(table, client, name):
    mimetypes.add_type("text/plain", name[name.index(".") :])  # as `read_windows_registry` does
    with client(table, "guest").get(f"/static/{name}") as response:
        assert response.mimetype in ("text/javascript", "text/css", "image/svg+xml")


def test_only_the_gm_sees_secrets_and_keys(staged, client):
    keys = staged.service.keys
    secrets = [
        b"Afraid of crows",
        b"moss bear",
        b"Red deer",
        b"It wanders",
        b"Unseen",
        "region’s table".encode(),
        keys["gm"].encode(),
    ]
    for role, sees in [("gm", True), ("player", False), ("guest", False)]:
        everything = b"".join(body for _, body in everything_seen(client(staged, role)).values())
        assert [secret in everything for secret in [*secrets, keys["table"].encode()]] == [sees] * 8, role
        assert b"\xff\xd8" in everything or role == "guest"


def test_the_gms_commands_take_the_gms_key(table, client):
    assert {kind.__struct_config__.tag for kind in kinds_of(Command) if kind.gm_only} >= {
        "pass_time", "call_rest", "set_fate", "paint_hex", "write_creature", "add_enemy", "change_key",
    }  # fmt: skip
    statuses = [
        client(table, role).post("/api/commands", json={"type": "pass_time", "minutes": 5}).status_code
        for role in ("player", "gm")
    ]
    assert (statuses, table.minutes) == ([403, 200], 5)


def test_a_cookie_alone_cannot_post(table, client):
    browser = client(table, "guest")
    cookie = browser.get("/", query_string={"key": table.service.keys["table"]}).headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Lax"} < set(cookie.split("; "))
    assert browser.post("/api/commands", json={"type": "shoot"}).status_code == 401
    assert (
        browser.post("/api/commands", json={"type": "shoot"}, headers={"X-Coinbowl": "1"}).status_code == 200
    )


def test_two_games_that_differ_only_in_the_hidden_animal_send_players_the_same_bytes(
    sit, client, monkeypatch
):
    monkeypatch.setattr("coinbowl.storage.campaigns.token_hex", lambda size: "same")
    tables = [sit(folder=folder) for folder in ("west", "east")]
    for hidden, table in enumerate(tables, 1):
        table.do("set_time", now="2026-03-06T20:00:00+00:00")
        table.do("set_house_rules", rules={"stalk": True})
        table.do("add_character", name="Lucy", arrows=5)
        lay_out_plain(table)
        table.dice.usual |= {"hot_spot": hidden, "wander": hidden, "run": 2 + hidden, "direction": NORTH}
    moves = [
        lambda table: table.do("begin_stalk"),
        lambda table: walk(table, 2, track=8),
        lambda table: (table.do("stalk_on", {"track": 8}), table.answer("hold_back")),
        lambda table: walk(table, 0, track=6, distance=3),
        lambda table: (table.do("shoot", {"shot": [1, 1]}), table.flip("H")),
        lambda table: table.do("abandon_stalk"),
    ]
    for number, move in enumerate(moves):
        for table in tables:
            move(table)
        west, east = (everything_seen(client(table)) for table in tables)
        assert west == east
        assert {f"/{name}" for name in PAGES} < west.keys()
        animals = {table[Stalking].chase.animal for table in tables}
        assert len(animals) == (1 if number == 3 else 2)
    assert client(tables[0], "gm").get("/stalk").data != client(tables[1], "gm").get("/stalk").data
