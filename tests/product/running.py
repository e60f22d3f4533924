"""The installed command, run as a process of its own."""

import http.client
import json
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

COINBOWL = Path(sys.executable).with_name("coinbowl")
KEY, GM_KEY = "table-key", "gm-key"


def run(*arguments, program=COINBOWL, **options):
    return subprocess.run(
        [program, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


class Running:
    def __init__(self, *arguments, program=(COINBOWL,), **options):
        environment = {**os.environ, "COINBOWL_KEY": KEY, "COINBOWL_GM_KEY": GM_KEY, "PYTHONUNBUFFERED": "1"}
        self.process = subprocess.Popen(
            [*program, *map(str, arguments), "--host", "127.0.0.1", "--port", "0"],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )
        self.said = ""
        for line in self.process.stdout:
            self.said += line
            if found := re.search(r"is at http://127.0.0.1:(\d+)/", line):
                self.port = int(found[1])
                return
        self.stop()
        raise AssertionError(f"It did not start: {self.said}")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    def stop(self, kill=False):
        if not self.process.stdout.closed:
            self.process.kill() if kill else self.process.terminate()
            with self.process:
                self.said += self.process.stdout.read()

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def ask(self, method, path, body=None):
        with self.connect() as connection:
            connection.request(method, path, body, {"Authorization": f"Bearer {GM_KEY}"})
            response = connection.getresponse()
            return response.status, response.read().decode()

    def do(self, kind, /, **fields):
        status, body = self.ask("POST", "/api/commands", json.dumps({"type": kind, **fields}))
        return status, json.loads(body)

    @property
    def state(self):
        return json.loads(self.ask("GET", "/api/state")[1])

    def events(self):
        with self.connect() as connection:
            connection.request("GET", "/api/events")
            with connection.getresponse() as response:
                yield from (json.loads(line[6:]) for line in response if line.startswith(b"data: "))


def serve(data, *arguments, **options):
    return Running("serve", "--data", data, "--camera", "none", *arguments, **options)
