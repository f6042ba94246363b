"""`tallymark import`, start-up included, against sending the same records over HTTP.

It makes a database of its own: `python -m bench.importing [SESSIONS]`.
"""

import csv
import multiprocessing
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import msgspec
import uvicorn

from tallymark.service.api.app import create_app
from tallymark.settings import Settings
from tallymark.sources.demo import STORY, generate
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.store.schema import migrate

Row = dict[str, Any]

_WAYS, _SESSIONS, _TOKEN = ("HTTP", "JSON Lines", "CSV"), 25_000, "benchmark"


def rates(url: str, folder: Path, sessions: int) -> dict[str, dict[str, float]]:
    """Records a second, by kind and by way in. Each way fills a workspace of its own."""
    generated = list(generate(STORY, sessions=sessions, days=9, end=datetime(2026, 12, 15, tzinfo=UTC), seed=3))
    files = {"JSON Lines": folder / "import.jsonl", "CSV": folder / "import.csv"}
    found: dict[str, dict[str, float]] = {}
    with _serving(url) as service:
        for kind, as_rows in (("sessions", _rule_rows), ("model-calls", _call_rows)):
            bodies = [msgspec.json.encode(records) for its_kind, records in generated if its_kind == kind]
            records = [record for body in bodies for record in msgspec.json.decode(body)]
            files["JSON Lines"].write_bytes(msgspec.json.Encoder().encode_lines(records))
            _write_table(files["CSV"], [row for record in records for row in as_rows(record)])
            for way in _WAYS:
                began = time.perf_counter()
                if way in files:
                    _import(url, kind, files[way], way)
                else:
                    for body in bodies:
                        service.post(f"/v1/workspaces/{way}/{kind}", content=body).raise_for_status()
                found.setdefault(kind, {})[way] = len(records) / (time.perf_counter() - began)
    return found


@contextmanager
def _serving(url: str) -> Iterator[httpx.Client]:
    """The API alone, since a write needs no build of the dbt project."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=(url, listener))
        process.start()
        address, headers = f"http://127.0.0.1:{listener.getsockname()[1]}", {"Authorization": f"Bearer {_TOKEN}"}
        try:
            with httpx.Client(base_url=address, headers=headers, timeout=600, trust_env=False) as client:
                client.post("/v1/workspaces/HTTP/model-roles", json={"role": "warm", "model": "up"}).raise_for_status()
                yield client
        finally:
            process.terminate()
            process.join()


def _serve(url: str, listener: socket.socket) -> None:
    uvicorn.Server(uvicorn.Config(create_app(url, Settings(), _TOKEN), log_level="warning")).run([listener])


def _import(url: str, kind: str, path: Path, workspace: str) -> None:
    command = [sys.executable, "-m", "tallymark", "import", kind, str(path), "--workspace", workspace]
    subprocess.run(command, env=os.environ | {"TALLYMARK_DATABASE_URL": url}, check=True, stdout=subprocess.DEVNULL)


def _rule_rows(session: Row) -> Iterator[Row]:
    own = _scalars(session, "session_status") | _dotted(session, "config") | _dotted(session, "attributes")
    for check in session.get("checks") or [{}]:
        for rule in check.get("rules") or [{}]:
            yield own | _scalars(check) | _scalars(rule, "rule_status") | (rule.get("evidence") or [{}])[0]


def _call_rows(call: Row) -> Iterator[Row]:
    yield _scalars(call) | _dotted(call, "attributes")


def _dotted(record: Row, field: str) -> Row:
    return {f"{field}.{name}": value for name, value in (record.get(field) or {}).items()}


def _scalars(part: Row, status: str = "status") -> Row:
    kept = {name: value for name, value in part.items() if not isinstance(value, list | dict)}
    return {status if name == "status" else name: value for name, value in kept.items()}


def _write_table(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, PrivateServer(Path(scratch)) as server:
        migrate(server.url)
        for kind, by_way in rates(server.url, Path(scratch), int(sys.argv[1]) if sys.argv[1:] else _SESSIONS).items():
            for way, rate in by_way.items():
                print(f"{kind} by {way}: {rate:,.0f} a second, {rate / by_way['HTTP']:.2f} of HTTP's")
