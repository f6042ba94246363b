"""`tallymark import`, start-up included, against sending the same records over HTTP."""

import csv
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from bench.service import Service, seconds
from bench.workspaces import END
from tallymark.demo import STORY, generate
from tallymark.operations.removal import delete_workspace
from tallymark.store.connect import connect

SESSIONS = 60_000

Row = dict[str, Any]


def time_import(service: Service, url: str, folder: Path) -> dict[str, dict[str, float]]:
    """Records a second, by kind and by way in. Each way fills a workspace of its own."""
    generated = list(generate(STORY, sessions=SESSIONS, days=22, end=END, seed=3))
    rates = {}
    for kind in ("sessions", "model-calls"):
        bodies = [msgspec.json.encode(records) for its_kind, records in generated if its_kind == kind]
        records = [record for body in bodies for record in msgspec.json.decode(body)]
        lines, table = folder / "import.jsonl", folder / "import.csv"
        lines.write_bytes(msgspec.json.Encoder().encode_lines(records))
        _write_table(table, [row for each in records for row in _rule_rows(each)] if kind == "sessions" else records)
        times = {"HTTP": sum(seconds(partial(service.post, "HTTP", kind, body)) for body in bodies)}
        for way, path in (("JSON Lines", lines), ("CSV", table)):
            times[way] = seconds(partial(_import, url, kind, path, way))
        rates[kind] = {way: len(records) / elapsed for way, elapsed in times.items()}
        with connect(url) as connection:
            for workspace in times:
                delete_workspace(connection, workspace)
    return rates


def _import(url: str, kind: str, path: Path, workspace: str) -> None:
    command = [sys.executable, "-m", "tallymark", "import", kind, str(path), "--workspace", workspace]
    subprocess.run(command, env=os.environ | {"TALLYMARK_DATABASE_URL": url}, check=True, stdout=subprocess.DEVNULL)


def _rule_rows(session: Row) -> Iterator[Row]:
    own = _scalars(session, "session_status") | {f"config.{k}": v for k, v in (session.get("config") or {}).items()}
    for check in session.get("checks") or [{}]:
        for rule in check.get("rules") or [{}]:
            yield own | _scalars(check) | _scalars(rule, "rule_status") | (rule.get("evidence") or [{}])[0]


def _scalars(part: Row, status: str = "status") -> Row:
    kept = {name: value for name, value in part.items() if not isinstance(value, list | dict)}
    return {status if name == "status" else name: value for name, value in kept.items()}


def _write_table(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
