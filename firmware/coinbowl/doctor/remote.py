"""The bench of a table that another process is running, over its HTTP API."""

from contextlib import closing
from http.client import HTTPConnection, HTTPException

import msgspec

from coinbowl.doctor.status import Status
from coinbowl.storage.trouble import Trouble

PATIENCE = 10  # seconds
CLIP_PATIENCE = 300  # a small Pi encodes slowly


class RemoteBench:
    """The bench of a table that is already running, reached over HTTP."""

    def __init__(self, host: str, port: int, gm_key: str) -> None:
        self._host, self._port, self._key = host, port, gm_key

    def status(self) -> Status:
        return msgspec.json.decode(self._post("status"), type=Status)

    def presses(self) -> list[str]:
        return msgspec.json.decode(self._post("presses"), type=list[str])

    def show(self, output: str) -> None:
        self._post(f"show/{output}")

    def clip(self, seconds: int) -> bytes:
        return self._post(f"clip/{seconds}", CLIP_PATIENCE)

    def report(self) -> bytes:
        return self._ask("GET", "/api/report", CLIP_PATIENCE)

    def _post(self, path: str, patience: int = PATIENCE) -> bytes:
        return self._ask("POST", f"/api/doctor/{path}", patience)

    def _ask(self, method: str, path: str, patience: int) -> bytes:
        headers = {"Authorization": f"Bearer {self._key}".encode()}
        try:
            with closing(HTTPConnection(self._host, self._port, timeout=patience)) as connection:
                connection.request(method, path, headers=headers)
                response = connection.getresponse()
                body = response.read()
            if response.status == 200:
                return body
            raise Trouble(f"The table refused: {msgspec.json.decode(body, type=dict[str, str]).get('error')}")
        except (OSError, HTTPException, msgspec.DecodeError) as error:
            raise Trouble(f"No table answers on port {self._port}.") from error
