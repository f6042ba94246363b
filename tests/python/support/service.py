"""Real Tallymark processes, and a client for one workspace."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[3]
SHARED = ROOT.parent / "shared"
ADMIN_TOKEN = "admin-token-for-tests"
COMMAND = [sys.executable, "-m", "tallymark"]
# Meant for a user's own dbt runs. Each would spoil a build of Tallymark's.
USERS_DBT_SETTINGS = {
    "DBT_ENGINE_EXCLUDE_RESOURCE_TYPES": "test unit_test",
    "DBT_ENGINE_PROFILE": "theirs",
    "DBT_ENGINE_PROJECT_DIR": "/",
    "DBT_RESOURCE_TYPES": "snapshot",
    "DBT_EMPTY": "true",
    "DBT_DEFER": "true",
}


def environment(**settings):
    """This process's variables less Tallymark's own, plus these settings: data_dir=... is TALLYMARK_DATA_DIR."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("TALLYMARK_", "SOPOPS_"))}
    chosen = {
        "admin_token": ADMIN_TOKEN,
        "refresh_seconds": 0,
        "alert_seconds": 0,
        "project_dir": os.environ.get("TALLYMARK_PROJECT_DIR"),
        "postgres_bin": os.environ.get("TALLYMARK_POSTGRES_BIN"),
    } | settings
    return inherited | {f"TALLYMARK_{name.upper()}": str(value) for name, value in chosen.items() if value is not None}


def tallymark(*arguments, env, check=True, **options):
    done = subprocess.run([*COMMAND, *map(str, arguments)], env=env, capture_output=True, text=True, **options)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


@dataclass
class Service:
    url: str
    env: dict
    process: subprocess.Popen
    log: Path
    http: httpx.Client

    @property
    def database_url(self):
        return self.env["TALLYMARK_DATABASE_URL"]

    def run(self, *arguments, **options):
        """A `tallymark` command on this service's database."""
        return tallymark(*arguments, env=self.env, **options)

    def workspace(self, name=None):
        return Workspace(self, name or f"test-{uuid.uuid4().hex[:8]}")


@contextmanager
def serving(env, log, *arguments, command=(*COMMAND, "serve"), **options):
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--port", "0", *arguments], env=USERS_DBT_SETTINGS | env, stdout=output, stderr=output, **options
        )
    try:
        address = wait_for(
            lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()) or process.poll() is not None, 300
        )
        assert process.poll() is None, log.read_text()
        headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
        with httpx.Client(base_url=address[0], headers=headers, timeout=120, trust_env=False) as http:
            wait_for(lambda: http.get("/healthz").is_success)
            yield Service(address[0], env, process, log, http)
    finally:
        process.send_signal(signal.SIGTERM)
        process.wait(60)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return result


@dataclass
class Workspace:
    service: Service
    name: str

    def request(self, method, path, **options):
        return self.service.http.request(method, f"/v1/workspaces/{self.name}/{path}", **options)

    def post(self, kind, records):
        """The response, whatever its status. Bytes are sent as they are."""
        return self.request("POST", kind, content=records if isinstance(records, bytes) else json.dumps(records))

    def send(self, kind, records):
        response = self.post(kind, records)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, path, **parameters):
        response = self.request("GET", path, params={k: v for k, v in parameters.items() if v is not None})
        assert response.status_code == 200, response.text
        return response.json()

    def refresh(self):
        """Refresh this workspace's rollups, and return how many days were stale."""
        from tallymark.storage.live import require_live_build
        from tallymark.storage.refreshing.refresh import refresh
        from tallymark.storage.store.connect import connect

        with connect(self.service.database_url) as connection:
            return refresh(connection, require_live_build(connection), self.name)
