"""A camera app's stream, from servers on loopback."""

import base64
import socket
import socketserver
import threading
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler

import numpy as np
import pytest

from coinbowl_vision import VisionError, camera_opener
from coinbowl_vision.cameras import stream
from coinbowl_vision.pictures import jpeg

SHADES = range(0, 240, 8)


class App(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] != f"Basic {base64.b64encode(b'me:se/cret').decode()}":
            self.answer(401, "WWW-Authenticate", 'Basic realm="camera"')
        elif self.path == "/video":
            self.answer(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
            for frame in (jpeg(np.full((240, 320, 3), shade, np.uint8)) for shade in SHADES):
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(frame)
                self.wfile.write(head + frame + b"\r\n")
        else:
            self.answer(200 if self.path == "/" else 404, "Content-Type", "text/html; charset=utf-8")
            self.wfile.write(b"<!doctype html><title>Camera</title>")

    def answer(self, status, *header):
        self.send_response(status)
        self.send_header(*header)
        self.end_headers()

    def log_message(self, *said):
        pass


class LockedRtsp(socketserver.StreamRequestHandler):
    def handle(self):
        for line in self.rfile:
            if line.startswith(b"CSeq"):
                self.wfile.write(b"RTSP/1.0 401 Unauthorized\r\n%s\r\n" % line)


@pytest.fixture
def open_stream(tmp_path):
    with ExitStack() as opened:

        def open_stream(address):
            handler = LockedRtsp if address.startswith("rtsp") else App
            server = opened.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            opened.callback(server.shutdown)
            opener = camera_opener(address.format(f"127.0.0.1:{server.server_address[1]}"), memory=tmp_path)
            return opened.enter_context(closing(opener()))

        yield open_stream


def test_a_slow_reader_gets_the_newest_frame_and_then_hears_that_the_stream_has_stopped(open_stream):
    before = set(threading.enumerate())
    camera = open_stream("http://me:se%2Fcret@{}/video")
    for thread in set(threading.enumerate()) - before:
        if thread.name == "stream":
            thread.join()
    assert camera.read().mean() == pytest.approx(SHADES[-1], abs=3)
    with pytest.raises(VisionError, match=r"^The stream at 127\.0\.0\.1 has stopped"):
        camera.read()


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("http://{}/video", "name and password"),
        ("http://me:secret@{}/video", "name and password"),
        ("rtsp://me:secret@{}/video", "name and password"),
        ("http://me:se%2Fcret@{}/", "a web page"),
        ("http://me:se%2Fcret@{}/film", "no video at that address"),
    ],
)
def test_a_stream_that_will_not_play_says_why(open_stream, address, words):
    with pytest.raises(VisionError, match=words) as refusal:
        open_stream(address)
    assert "cret" not in str(refusal.value)


@pytest.mark.parametrize("scheme", ["http", "rtsp", "rtsps"])
def test_a_stream_that_says_nothing_times_out(tmp_path, monkeypatch, scheme):
    monkeypatch.setattr(stream, "TIMEOUT", 200)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(VisionError, match="does not answer"),
    ):
        camera_opener(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}/", memory=tmp_path)()


@pytest.mark.parametrize(
    "address",
    [
        "rtmp://me:secret@127.0.0.1/",
        "srt://127.0.0.1/secret",
        "me:secret@127.0.0.1/video",
        "rtsp:/me:secret@127.0.0.1",
        "127.0.0.1/video?password=secret",
        "http://secret:a/b@127.0.0.1/",
        "http://me:secret@/video",
    ],
)
def test_a_bad_address_is_refused_without_being_shown(tmp_path, address):
    with pytest.raises(VisionError, match="stream’s address") as refusal:
        camera_opener(address, memory=tmp_path)
    assert "secret" not in str(refusal.value)
