"""The server's log: keeping it small, and finding the line that explains a failure."""

import os
import re
from pathlib import Path

from tallymark.storage.postgres.locks import READ_OR_CREATE, opened

MAX_BYTES = 1024**2


def trim(log: Path) -> None:
    """Keeps the newest lines of an overgrown log. In place, because the server has it open to append."""
    if not log.exists() or (size := log.stat().st_size) <= MAX_BYTES:
        return
    with opened(log, READ_OR_CREATE) as descriptor:
        newest = os.pread(descriptor, MAX_BYTES, size - MAX_BYTES // 2).partition(b"\n")[2]
        os.pwrite(descriptor, newest, 0)
        os.ftruncate(descriptor, len(newest))


def cause(output: str) -> str:
    if failure := re.search(r"(?:FATAL|PANIC|error): +(.+)", output):
        return failure[1]
    return output.strip().rpartition("\n")[2] or "it gave no reason"
