"""Abandoned streams and half-sent requests, against the real server on loopback."""

import http.client
import json
import socket
import ssl
import tempfile
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from coinbowl_web import bridge
from coinbowl_web.door import MOST_CONNECTIONS
from coinbowl_web.server import SPARE_THREADS
from coinbowl_web.streams import MOST_STREAMS
from tests.other_browsers import until

PATIENCE = 10  # seconds


def connect(hosted, https=False):
    if not https:
        return closing(http.client.HTTPConnection("127.0.0.1", hosted.port, timeout=PATIENCE))
    trusting = ssl._create_unverified_context()
    return closing(
        http.client.HTTPSConnection("127.0.0.1", hosted.https_port, timeout=PATIENCE, context=trusting)
    )


def ask(hosted, method, path, body=None, *, role="player", https=False, **headers):
    with connect(hosted, https) as connection:
        connection.request(method, path, body, {"Authorization": f"Bearer {hosted.key(role)}", **headers})
        with connection.getresponse() as response:
            return response.status, response.readline()


@pytest.mark.parametrize(
    ("https", "sent"),
    [
        (False, "GET /api/events HTTP/1.1\r\nHost: x\r\n\r\n"),
        (False, "GET /live/play HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n\r\n"),
        (False, ""),
        (False, "GET / HTTP/1.1\r\nHo"),
        (False, "POST /api/commands HTTP/1.1\r\nHost: x\r\nContent-Length: 500\r\n\r\n{{"),
        (True, ""),
        (True, "\x16\x03\x01"),  # how a handshake begins
    ],
)
def test_a_crowd_keeps_out_neither_the_buttons_nor_a_phone_with_the_key(table, host, caplog, https, sent):
    hosted = host(table.wire(), https=https)
    port, threads = hosted.https_port if https else hosted.port, threading.active_count()
    with ExitStack() as crowd:
        for _ in range(320):
            stranger = crowd.enter_context(socket.create_connection(("127.0.0.1", port)))
            stranger.sendall(sent.format(key=hosted.key("player")).encode())
        table.press("shoot")
        flip = '{"type": "flip", "result": "heads"}'
        status, body = ask(hosted, "POST", "/api/commands", flip, https=https)
        assert (status, json.loads(body)["characters"][0]["kept"]) == (200, 1)
        assert ask(hosted, "GET", "/api/events", https=https) == (200, b"data: " + body + b"\n")
        assert threading.active_count() <= threads + MOST_STREAMS + SPARE_THREADS
        assert len(hosted.server._streams._seats) <= MOST_STREAMS
        hosted.close()
    assert caplog.text == ""


def test_a_crowd_from_one_device_pushes_out_only_its_own(table, host):
    hosted = host(table)
    with connect(hosted) as player, ExitStack() as crowd:
        player.connect()
        strangers = [
            crowd.enter_context(
                socket.create_connection(("127.0.0.1", hosted.port), PATIENCE, ("127.0.0.2", 0))
            )
            for _ in range(MOST_CONNECTIONS)
        ]
        assert strangers[0].recv(1) == b""
        player.request("GET", "/api/state")
        assert json.load(player.getresponse())["characters"]


def test_a_stream_gives_up_its_seat_when_its_phone_hangs_up(table, host):
    hosted = host(table)
    assert ask(hosted, "GET", "/api/events")[0] == 200

    def is_free():
        table.do("note", text="News.")
        return not hosted.server._streams._seats

    until(is_free)


@pytest.mark.parametrize("https", [False, True])
def test_a_half_sent_frame_gets_a_sentence_and_prints_nothing(table, host, monkeypatch, caplog, https):
    monkeypatch.setattr(bridge, "PATIENCE", 0.05)
    hosted = host(table, https=https)
    answer = ask(hosted, "POST", "/api/frames?time=1", b"\xff\xd8", https=https, **{"Content-Length": "9000"})
    assert (answer[0], b"Only a part" in answer[1], caplog.text) == (400, True, "")


@pytest.mark.parametrize("https", [False, True])
@pytest.mark.parametrize(("path", "words"), [("commands", "256 kB"), ("frames?time=1", "1 MB")])
def test_too_much_gets_a_sentence_and_no_reset_however_it_is_sent(table, host, https, path, words):
    hosted, large = host(table, https=https), bytes(9_000_000)
    for body, headers in [
        (large, {"Connection": "close"}),
        (iter([large]), {}),  # in chunks
        (None, {"Content-Length": str(10**10)}),
    ]:
        status, said = ask(hosted, "POST", f"/api/{path}", body, https=https, **headers)
        assert (status, words in json.loads(said)["error"]) == (413, True)


def test_a_command_may_come_in_chunks(table, host):
    assert ask(host(table), "POST", "/api/commands", iter([b'{"type": ', b'"shoot"}']))[0] == 200


@pytest.mark.parametrize(
    ("trouble", "status", "words"), [("large", 413, b"MB, which no"), ("full", 503, b"folder is full")]
)
def test_an_upload_that_cannot_be_kept_gets_a_sentence_and_no_reset(
    table, host, monkeypatch, request, trouble, status, words
):
    if trouble == "large":
        monkeypatch.setattr("coinbowl_web.api.LARGEST_CAMPAIGN", 2_000_000)
    else:
        full = Path("/dev/full").open("w+b", buffering=0)  # noqa: SIM115
        request.addfinalizer(full.close)
        monkeypatch.setattr(tempfile, "TemporaryFile", lambda *args, **options: full)
    answer = ask(host(table), "POST", "/api/campaign", bytes(20_000_000), role="gm", Connection="close")
    assert (answer[0], words in answer[1]) == (status, True)
