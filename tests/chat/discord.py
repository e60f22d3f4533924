"""A stand-in for one Discord webhook, on loopback.

It is written from Discord's developer documentation: Execute Webhook, Uploading Files, Allowed Mentions,
Rate Limits and the JSON error codes. The real one has not been tried.
"""

import io
import json
import math
import re
import threading
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from werkzeug import Request

TOKEN = "s3cr3t-T0KEN_ofTheHook"
HOOK = f"/webhooks/223704706495545344/{TOKEN}"
LIMIT, WINDOW = 5, 2.0  # requests, and seconds: the docs give the headers and no figure
SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS = 1 << 2, 1 << 12
MENTIONS = {"everyone": r"@(?:everyone|here)", "users": r"<@!?\d+>", "roles": r"<@&\d+>"}
ESCAPE = r"\\([^0-9A-Za-z\s])"
MARKUP = r"(?m)[*_`]|~~|\|\||^ *(?:#+|-#|>+|[-+]|\d+\.) |\]\(|<[@#:/at]|\w://|:\w+:|discord\.gg/"


@dataclass
class Posted:
    payload: dict
    files: dict
    query: dict

    @property
    def content(self):
        return self.payload.get("content", "")

    @property
    def shown(self):
        """As a reader sees it."""
        return re.sub(ESCAPE, r"\1", self.content).replace("\u200b", "")

    @property
    def markup(self):
        return re.findall(MARKUP, re.sub(ESCAPE, "\0", self.content))

    @property
    def pings(self):
        """With no `allowed_mentions`, a webhook's message pings the users that it names."""
        allowed = self.payload.get("allowed_mentions", {"parse": ["users"]}).get("parse", [])
        return [ping for kind in allowed for ping in re.findall(MENTIONS[kind], self.content)]

    @property
    def quiet(self):
        return bool(self.payload.get("flags", 0) & SUPPRESS_NOTIFICATIONS)


class Discord:
    def __init__(self, clock):
        self.posted, self.statuses, self.paths = [], [], []
        self.deleted = self.forum = self.offline = False
        self.next_answers = deque()  # each a status, a body and headers
        self.asked, self.may_answer = threading.Event(), threading.Event()
        self.may_answer.set()
        self._clock, self._used, self._resets = clock, 0, 0
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.discord = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.address = f"{self.origin}/api{HOOK}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def shown(self):
        return [message.shown for message in self.posted]

    @property
    def lines(self):
        return [line for shown in self.shown for line in shown.split("\n")]

    def answer(self, request):
        self.paths.append(request.path)
        if not re.match(r"DiscordBot \(\S+, \S+\)", request.user_agent.string):
            return 403, {"code": 40333, "message": "Cloudflare is blocking your request."}, {}
        if self.next_answers:
            return self.next_answers.popleft()
        if self.deleted or not re.fullmatch(rf"/api(/v10)?{HOOK}", request.path):
            return 404, {"code": 10015, "message": "Unknown Webhook"}, {}
        if (now := self._clock()) >= self._resets:
            self._used, self._resets = 0, now + WINDOW
        self._used += 1
        wait = self._resets - now
        headers = {
            "X-RateLimit-Limit": LIMIT,
            "X-RateLimit-Remaining": max(LIMIT - self._used, 0),
            "X-RateLimit-Reset-After": wait,
            "X-RateLimit-Bucket": "abcd1234",
        }
        if self._used > LIMIT:
            return too_fast(wait, headers)
        return *self._execute(request), headers

    def _execute(self, request):
        files = {name: (file.filename, file.read()) for name, file in request.files.items()}
        payload = request.json if request.is_json else json.loads(request.form.get("payload_json", "{}"))
        message = Posted(payload, files, request.args.to_dict())
        if self.forum and "thread_id" not in request.args and "thread_name" not in payload:
            return 400, {"code": 220001, "message": "It must have a thread_name or thread_id"}
        if any(len(content) > 10 * 2**20 for _, content in files.values()):
            return 413, {"code": 40005, "message": "Request entity too large"}
        if not message.content.strip() and not files:
            return 400, {"code": 50006, "message": "Cannot send an empty message"}
        if (
            len(message.content.encode("utf-16-le")) > 2 * 2000
            or payload.get("flags", 0) & ~(SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS)
            or not all(re.fullmatch(r"files\[\d+\]", name) for name in files)
        ):
            return 400, {"code": 50035, "message": "Invalid Form Body"}
        self.posted.append(message)
        return (200, {"id": str(len(self.posted))}) if request.args.get("wait") == "true" else (204, None)


def too_fast(seconds, headers=None):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return 429, body, {"Retry-After": math.ceil(seconds), **(headers or {})}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord, (path, _, query) = self.server.discord, self.path.partition("?")
        sent = io.BytesIO(self.rfile.read(int(self.headers["Content-Length"])))
        discord.asked.set()
        discord.may_answer.wait()
        if discord.offline:
            discord.statuses.append(None)
            return
        with Request.from_values(
            path,
            query_string=query,
            method="POST",
            headers=dict(self.headers),
            input_stream=sent,
            content_type=self.headers["Content-Type"],
        ) as request:
            status, body, headers = discord.answer(request)
        discord.statuses.append(status)
        content = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *said):
        pass
