"""A real `tallymark serve`, and a client that adds next to nothing to a request's time."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import msgspec

TOKEN = "benchmark"
# The service closes a connection that has been idle for longer.
_IDLE_SECONDS = 3
_thread = threading.local()


class RefusedError(Exception):
    """An answer other than 200."""


@dataclass(frozen=True)
class Service:
    """Each thread keeps one connection alive."""

    port: int

    def get(self, workspace: str, path: str, parameters: Mapping[str, Any]) -> bytes:
        target = f"/v1/workspaces/{workspace}/{path}".rstrip("/")
        return self.request("GET", f"{target}?{urlencode(parameters, doseq=True)}")

    def answer(self, workspace: str, path: str, parameters: Mapping[str, Any]) -> Any:
        return json.loads(self.get(workspace, path, parameters))

    def send(self, workspace: str, kind: str, records: list[dict[str, Any]]) -> None:
        self.request("POST", f"/v1/workspaces/{workspace}/{kind}", msgspec.json.encode(records))

    def request(self, method: str, target: str, body: bytes | None = None) -> bytes:
        connection, used_at = vars(_thread).pop("kept", (None, 0))
        if connection is None or connection.port != self.port or time.monotonic() - used_at > _IDLE_SECONDS:
            connection = HTTPConnection("127.0.0.1", self.port, timeout=600)
        connection.request(method, target, body, {"Authorization": f"Bearer {TOKEN}"})
        response = connection.getresponse()
        content: bytes = response.read()
        if response.status != 200:
            raise RefusedError(f"{method} {target}: {response.status} {content[:500]!r}")
        _thread.kept = connection, time.monotonic()
        return content


@contextmanager
def serving(url: str, folder: Path, **settings: float) -> Iterator[Service]:
    """With no refresher and no alerts, unless `settings` say otherwise."""
    chosen = {"database_url": url, "admin_token": TOKEN, "refresh_seconds": 0, "alert_seconds": 0, **settings}
    environment = os.environ | {f"TALLYMARK_{name.upper()}": str(value) for name, value in chosen.items()}
    command = [sys.executable, "-m", "tallymark", "serve", "--port", "0"]
    with (
        (folder / "serve.log").open("a") as log,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            port = re.search(r"http://[^:]+:(\d+)", process.stdout.readline() if process.stdout else "")
            if port is None:
                raise SystemExit(f"the service did not start: see {log.name}")
            service = Service(int(port[1]))
            service.request("GET", "/v1/workspaces")
            yield service
        finally:
            process.terminate()
