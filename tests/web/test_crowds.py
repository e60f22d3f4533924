"""Abandoned streams and half-sent requests, against the real server on loopback."""

import http.client
import json
import socket
import tempfile
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from waitress import wasyncore

from coinbowl_web import uploads
from coinbowl_web.streams import MOST_STREAMS


def ask(hosted, method, path, body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", hosted.port, timeout=20)) as connection:
        connection.request(method, path, body, {"Authorization": f"Bearer {hosted.key('player')}", **headers})
        with connection.getresponse() as response:
            return response.status, response.readline()


@pytest.mark.parametrize(
    "sent",
    [
        "GET /api/events HTTP/1.1\r\nHost: x\r\n\r\n",
        "GET /live/play HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n\r\n",
        "",
        "GET / HTTP/1.1\r\nHo",
        "POST /api/commands HTTP/1.1\r\nHost: x\r\nContent-Length: 500\r\n\r\n{{",
    ],
)
def test_a_crowd_keeps_out_neither_the_buttons_nor_a_phone_with_the_key(table, host, sent):
    hosted = host(table.wire())
    threads = threading.active_count()
    with ExitStack() as crowd:
        for _ in range(320):
            stranger = crowd.enter_context(socket.create_connection(("127.0.0.1", hosted.port)))
            stranger.sendall(sent.format(key=hosted.key("player")).encode())
        table.press("shoot")
        status, body = ask(hosted, "POST", "/api/commands", '{"type": "flip", "result": "heads"}')
        assert (status, json.loads(body)["characters"][0]["kept"]) == (200, 1)
        assert ask(hosted, "GET", "/api/events") == (200, b"data: " + body + b"\n")
        assert threading.active_count() <= threads
        assert len(hosted.server._streams._seats) <= MOST_STREAMS


def test_a_large_upload_is_refused_from_its_headers_unless_it_is_the_gms(table, host):
    assert ask(host(table), "POST", "/api/campaign", **{"Content-Length": "2000000"})[0] == 413


def test_guests_take_turns_at_the_chronicle_and_players_need_not(table, client):
    guest = client(table, "guest")
    with guest.get("/chronicle.md"), guest.get("/chronicle"):
        assert guest.get("/chronicle.csv").status_code == 503
        key = {"Authorization": f"Bearer {table.service.keys['table']}"}
        assert guest.get("/chronicle", headers=key).status_code == 200
    assert guest.get("/chronicle").status_code == 200


def test_the_server_outlives_an_error_in_its_own_loop(table, host, monkeypatch):
    loop, errors = wasyncore.loop, [RuntimeError("once")]

    def loop_after_failing(**options):
        if errors:
            raise errors.pop()
        loop(**options)

    monkeypatch.setattr(wasyncore, "loop", loop_after_failing)
    assert (ask(host(table), "GET", "/api/state")[0], errors) == (200, [])


@pytest.mark.parametrize(
    ("trouble", "status", "words"), [("large", 413, "MB, which no"), ("full", 503, "folder is full")]
)
def test_an_upload_that_cannot_be_kept_gets_a_sentence_and_no_reset(
    table, host, monkeypatch, request, trouble, status, words
):
    if trouble == "large":
        monkeypatch.setattr(uploads, "LARGEST_UPLOAD", 2_000_000)
    else:
        full = Path("/dev/full").open("w+b", buffering=0)  # noqa: SIM115
        request.addfinalizer(full.close)
        monkeypatch.setattr(tempfile, "TemporaryFile", lambda *args, **options: full)
    hosted = host(table)
    with closing(http.client.HTTPConnection("127.0.0.1", hosted.port, timeout=30)) as connection:
        connection.request(
            "POST", "/api/campaign", bytes(9_000_000), {"Authorization": f"Bearer {hosted.key('gm')}"}
        )
        response = connection.getresponse()
        assert (response.status, words in response.read().decode()) == (status, True)
