"""Firefox and WebKit, driven by their own protocols: Playwright drives only its own builds of them."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

PATIENCE = 60  # seconds
QUIET_FIREFOX = {"network.captive-portal-service.enabled": False, "network.dns.disabled": True}


class Failed(Exception):
    """The browser could not do that, perhaps only not yet."""


def until(attempt):
    end = time.monotonic() + PATIENCE
    while True:
        try:
            if result := attempt():
                return result
        except (Failed, ConnectionError):
            if time.monotonic() > end:
                raise
        assert time.monotonic() < end
        time.sleep(0.1)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _running(*command, **environment):
    if not all(shutil.which(word) for word in command[:1] + command[2:3] * (command[0] == "xvfb-run")):
        pytest.skip(f"{command} is not installed.")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, env={**os.environ, **environment}, start_new_session=True, **quiet
    ) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Browser:
    """`ask(name, path, **fields)` gives one WebDriver command, which each browser spells its own way."""

    def __init__(self, ask):
        self._ask = ask

    def open(self, url):
        self._ask("Navigate", "url", url=url)

    def run(self, script):
        return self._ask("ExecuteScript", "execute/sync", script=script, args=[])

    def shows(self, words):
        until(lambda: words in self.run("return document.body.innerText"))

    def tap(self, label):
        """As a finger does: after a pause, and only where the button can really be hit."""
        time.sleep(0.65)
        self._act(
            "ElementClick",
            "click",
            f"//main//button[contains(., '{label}')] | //*[@id='questions']//button[contains(., '{label}')]",
        )

    def type(self, name, text):
        self._act("ElementSendKeys", "value", f"//input[@name='{name}']", text=text)

    def _act(self, name, path, xpath, **fields):
        def attempt():
            [element] = self._ask("FindElement", "element", using="xpath", value=xpath).values()
            found = f"document.evaluate({json.dumps(xpath)}, document).iterateNext()"
            self.run(found + ".scrollIntoView({block: 'center'})")
            self._ask(name, f"element/{element}/{path}", id=element, **fields)
            return True

        until(attempt)


@contextmanager
def firefox(folder):
    port = _free_port()
    settings = {"marionette.port": port, **QUIET_FIREFOX}
    Path(folder, "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});' for k, v in settings.items())
    )
    with (
        _running("firefox-esr", "--headless", "--marionette", "--profile", folder, HOME=str(folder)),
        ExitStack() as opened,
    ):
        line = opened.enter_context(until(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE)))
        stream = opened.enter_context(line.makefile("rb"))

        def hear():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def ask(name, path, **fields):
            message = json.dumps([0, 1, f"WebDriver:{name}", fields]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = hear()
            if error:
                raise Failed(error)
            return result and result.get("value")

        hear()
        ask("NewSession", "")
        yield Browser(ask)


@contextmanager
def webkit(folder):
    port, session = _free_port(), ""

    def ask(name, path, **fields):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("POST", f"/session/{session}/{path}".rstrip("/"), json.dumps(fields))
            response = connection.getresponse()
            value = json.loads(response.read())["value"]
        if response.status != 200:
            raise Failed(value)
        return value

    with _running("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}", HOME=str(folder)):
        session = until(lambda: ask("", "", capabilities={}))["sessionId"]
        yield Browser(ask)
