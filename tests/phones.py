"""The real server on loopback, and real Chromium pages that reach it by a LAN-like name."""

import re
import shutil
import socket
from contextlib import contextmanager, nullcontext

import pytest
from playwright.sync_api import sync_playwright

from coinbowl.storage.certificate import ensure_certificate
from coinbowl_web.server import Server

# Browsers treat localhost as secure, which would hide whatever fails over plain HTTP.
HOST = "coinbowl.local"
FAKE_CAMERA = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
PHONE, TABLET = {"width": 360, "height": 740}, {"width": 1024, "height": 768}
LAPTOP, TELEVISION = {"width": 1366, "height": 768}, {"width": 1920, "height": 1080}


@contextmanager
def chromium(film=None, beside=None):
    """With `film`, an MJPEG file, that is its camera. A second browser is opened `beside` the first."""
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP elsewhere.test 127.0.0.1, MAP * ~NOTFOUND"
    camera = [*FAKE_CAMERA, f"--use-file-for-fake-video-capture={film}"] if film else []
    with nullcontext() if beside else sync_playwright() as playwright:
        launcher = beside.browser_type if beside else playwright.chromium
        browser = launcher.launch(executable_path=program, args=[rules, "--no-proxy-server", *camera])
        yield browser
        browser.close()


class Hosted:
    """A sitting with its threads and its server running."""

    def __init__(self, table, port=0, *, https=False, addresses=list):
        self.table = table
        listener = socket.create_server(("127.0.0.1", port))
        self.port = listener.getsockname()[1]
        self.server = Server(table.service, listener, addresses)
        if https:
            ensure_certificate(table.data.certificate, ["localhost"])
            secure = socket.create_server(("127.0.0.1", 0))
            self.https_port = secure.getsockname()[1]
            self.server.add_https(secure, table.data.certificate)
        if not table.threaded:
            table.start()
        self.server.start()

    def close(self):
        if self.server:
            self.server.close()
            self.server = None

    def key(self, role):
        return self.table.service.keys[{"player": "table", "gm": "gm"}[role]] if role != "guest" else None


class Phone:
    def __init__(self, browser, port, key=None, *, viewport=PHONE, **options):
        self.origin = f"http://{HOST}:{port}"
        self.context = browser.new_context(viewport=viewport, **{"color_scheme": "dark", **options})
        self.page, self.errors, self.requests = self.context.new_page(), [], []
        self.taps = 0
        self.page.on("pageerror", self.errors.append)
        self.page.on(
            "console", lambda said: "Content Security" in said.text and self.errors.append(said.text)
        )
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        # The page's clock runs ahead after each tap, so that a test need not wait out the double-tap guard.
        self.page.add_init_script("""
            window.skipped = 0;
            const now = performance.now.bind(performance);
            performance.now = () => now() + skipped;
        """)
        self.open(f"?key={key}" if key else "")

    def close(self):
        self.context.close()
        assert self.errors == []
        assert all(url.startswith((self.origin, f"https://{HOST}:", "data:")) for url in self.requests)

    def open(self, path=""):
        self.page.goto(f"{self.origin}/{path}")
        return self

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name, within="body"):
        return (
            self(within)
            .get_by_role(
                "button",
                name=re.compile(("" if name.startswith("Undo") else "^(?!Undo).*") + re.escape(name)),
            )
            .first
        )

    def tap(self, name, within="body", *, sends=True):
        """Tap a button and, if it sends a command, wait until the page shows what came of it."""
        button = self.button(name, within) if isinstance(name, str) else name
        self.page.evaluate("skipped += 1000")
        self.taps += 1
        with self._sending() if sends else nullcontext():
            button.click()

    def choose(self, label, option, within="body"):
        self(within).get_by_label(label).first.select_option(label=option)

    def fill(self, within, **fields):
        for name, value in fields.items():
            self(f'{within} [name="{name}"]').fill(str(value))

    def unfold(self, *summaries):
        for words in summaries:
            self("details:not([open]) > summary:visible").filter(has_text=words).first.click()

    def switch(self, label):
        with self._sending():
            self.page.get_by_label(label).first.click()

    @contextmanager
    def _sending(self):
        def is_command(response):
            return "/api/commands" in response.url and "set_time" not in response.request.post_data

        with self.page.expect_response(is_command) as answered:
            yield
        self.status = answered.value.status
        self.caught_up()

    def caught_up(self):
        version = self.page.request.get(f"{self.origin.replace(HOST, '127.0.0.1')}/api/state").json()[
            "version"
        ]
        self(f'#top[data-step="{version}"]').wait_for()
