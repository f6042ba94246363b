"""Writes the stored backup of the newest storage format: `python tests/python/keeping/store_fixture.py`.

Run it only while that format is unreleased. It holds the first stored backup's workspace, and one with what came since.
"""

import json
import tempfile
from pathlib import Path

from tallymark.storage.backup import back_up, read_manifest, restore
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.schema import FORMATS

HERE = Path(__file__).parent
SKIPPED = {"rule_id": "r", "status": "skipped", "required": True}
CHECK = {"procedure_id": "p", "score": 0.25, "rules": [SKIPPED]}
SESSION = {"started_at": "2026-03-02T12:00Z", "release": "1.10", "attributes": {"language": "de"}, "checks": [CHECK]}
CALL = {"called_at": "2026-03-02T12:00Z", "model": "mine", "provider": "ours"}
OVERRIDE = {"procedure_id": "p", "rule_id": "r", "correct": False}
RECORDS = {
    "settings": [{"timezone": "Europe/Berlin", "monthly_budget_usd": 5000}],
    "sessions": [SESSION | {"session_id": name, "case_id": f"case-{name}"} for name in "ab"],
    "overrides": [OVERRIDE | {"session_id": "a"}],
    "audits": [{"session_id": "b", "procedure_id": "p", "passed": True}],
    "prices": [{"model": "mine", "input": 1, "output": 2}],
    "model-calls": [
        CALL | {"call_id": "export", "is_aggregate": True, "requests": 40, "input_tokens": 3 * 10**9},
        CALL | {"call_id": "failed", "session_id": "b", "error": "RateLimitError", "attributes": {"team": "x"}},
    ],
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, PrivateServer(Path(folder)) as server:
        first, newest = HERE / "format-0001.zip", HERE / f"format-{FORMATS[-1]}.zip"
        restore(server.url, first, read_manifest(first))
        with connect(server.url) as connection:
            for kind, records in RECORDS.items():
                store_batch(connection, "newer", kind, parse_batch(kind, json.dumps(records).encode()).records)
        newest.unlink(missing_ok=True)
        back_up(server.url, newest)
        newest.chmod(0o644)
        print(f"Wrote {newest}")
