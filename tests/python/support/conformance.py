"""The conformance check, which lives beside the repository."""

import runpy
import subprocess
import sys

import pytest

from support.service import ADMIN_TOKEN, SHARED

CHECK = SHARED / "conformance" / "check.py"
needs_conformance = pytest.mark.skipif(not CHECK.exists(), reason="../shared is not there")


def run_check(service):
    """As its authors run it: a new workspace, asked at once, so that no rollup is stored."""
    done = subprocess.run([sys.executable, CHECK, service.url, ADMIN_TOKEN], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Conformance:
    """The same check in steps, so that a test can refresh or move the data between loading and asking."""

    def __init__(self, service):
        self.check = runpy.run_path(str(CHECK))
        self.workspace = service.workspace()
        self.client = self.check["Client"](service.url, ADMIN_TOKEN, self.workspace.name)
        self.records = self.check["read"]("records.json.gz")
        for kind, records in self.records.items():
            self.client.send(kind, records)

    def failures(self):
        return self.check["judge"](self.client, self.check["read"]("expected.json.gz"))

    def make_some_days_stale(self):
        for kind in ("sessions", "model-calls"):
            self.client.send(kind, self.records[kind][::701])
