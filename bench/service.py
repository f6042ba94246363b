"""A real `tallymark serve`, and timing requests to it."""

import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
import psutil

TOKEN = "benchmark"


@dataclass
class Service:
    http: httpx.Client
    process: psutil.Process

    def get(self, workspace: str, path: str, parameters: dict[str, Any]) -> httpx.Response:
        return self.http.get(f"/v1/workspaces/{workspace}/{path}", params=parameters).raise_for_status()

    def post(self, workspace: str, kind: str, body: bytes) -> None:
        self.http.post(f"/v1/workspaces/{workspace}/{kind}", content=body).raise_for_status()

    def peak_megabytes(self) -> float:
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())
        return int(peak[1]) / 1024 if peak else 0


@contextmanager
def serving(url: str, folder: Path, *, refresh_seconds: float = 0) -> Iterator[Service]:
    settings = {"DATABASE_URL": url, "ADMIN_TOKEN": TOKEN, "REFRESH_SECONDS": str(refresh_seconds)}
    environment = os.environ | {f"TALLYMARK_{name}": value for name, value in settings.items()}
    command = [sys.executable, "-m", "tallymark", "serve", "--port", "0"]
    with (
        (folder / "serve.log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            address = re.search(r"http://\S+", process.stdout.readline() if process.stdout else "")
            if address is None:
                raise SystemExit(f"the service did not start: see {log.name}")
            headers = {"Authorization": f"Bearer {TOKEN}"}
            with httpx.Client(base_url=address[0], headers=headers, timeout=600, trust_env=False) as http:
                http.get("/healthz").raise_for_status()
                yield Service(http, psutil.Process(process.pid))
        finally:
            process.terminate()


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medians_ms(works: Mapping[str, Callable[[], object]], runs: int) -> dict[str, float]:
    """Each one's median, after two runs that warm caches and plans. They take turns, so a slow spell falls on all."""
    rounds = [{name: seconds(work) for name, work in works.items()} for _ in range(runs + 2)][2:]
    return {name: 1000 * statistics.median(times[name] for times in rounds) for name in works}


def median_ms(work: Callable[[], object], runs: int = 5) -> float:
    return medians_ms({"alone": work}, runs)["alone"]
