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

from bench.run import Results, Run
from bench.timing import seconds
from bench.workspaces import END
from tallymark.demo import STORY, generate

Row = dict[str, Any]


def importing(run: Run) -> Results:
    """Records a second, by kind and by way in. Each way fills a workspace of its own."""
    generated = list(generate(STORY, sessions=run.workspaces["small"].sessions // 4, days=9, end=END, seed=3))
    lines, table = run.folder / "import.jsonl", run.folder / "import.csv"
    rates = {}
    with run.serving() as service, run.scratch("HTTP", "JSON Lines", "CSV"):
        for kind, as_rows in (("sessions", _rule_rows), ("model-calls", _call_rows)):
            bodies = [msgspec.json.encode(records) for its_kind, records in generated if its_kind == kind]
            records = [record for body in bodies for record in msgspec.json.decode(body)]
            lines.write_bytes(msgspec.json.Encoder().encode_lines(records))
            _write_table(table, [row for record in records for row in as_rows(record)])
            times = {"HTTP": sum(seconds(partial(service.post, "HTTP", kind, body)) for body in bodies)}
            for way, path in (("JSON Lines", lines), ("CSV", table)):
                times[way] = seconds(partial(_import, run.url, kind, path, way))
            rates[kind] = {way: len(records) / elapsed for way, elapsed in times.items()}
        yield "import", rates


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
