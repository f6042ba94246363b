"""The calls that wait on disk for one destination.

Writers need no lock: each write is a new file, renamed into place once whole. Names sort in the order
written, and one process at a time sends, so a scored call is never replaced by its unscored self.
"""

import hashlib
import itertools
import json
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from tallymark.recorder.hooks import log
from tallymark.recorder.records import Record

BATCH_SIZE = 500

_LOOSE, _PACKED = ".new", ".jsonl"
# Wall time that never steps back while this process runs.
_EPOCH_NS = time.time_ns() - time.perf_counter_ns()
_writes = itertools.count()


class Spool:
    def __init__(self, root: Path, endpoint: str) -> None:
        self.folder = root.expanduser().absolute() / _digest(endpoint)
        self.rejected = self.folder / "rejected"
        self._prepared = False

    def add(self, records: list[Record]) -> None:
        if not self._prepared:
            self.prepare()
        for first in range(0, len(records), BATCH_SIZE):
            name = f"{_EPOCH_NS + time.perf_counter_ns():020}-{next(_writes):012}-{secrets.token_hex(4)}{_LOOSE}"
            _write(self.folder / name, records[first : first + BATCH_SIZE])

    def prepare(self) -> None:
        """Make the folder, and refuse one in which another user could read or plant calls."""
        self._prepared = False
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.name == "posix":
            status = self.folder.lstat()
            if self.folder.is_symlink() or status.st_uid != os.geteuid():
                raise PermissionError(f"{self.folder} is a link or belongs to another user")
            if status.st_mode & 0o077:
                self.folder.chmod(0o700)
        self._prepared = True

    def files(self) -> list[Path]:
        return sorted((path for path in self.folder.iterdir() if path.suffix in (_LOOSE, _PACKED)), key=str)

    def lock(self) -> FileLock:
        return FileLock(self.folder / "lock", mode=0o600, timeout=30)

    def taking(self, files: list[Path]) -> Iterator[tuple[Path, list[Record]]]:
        """Their calls in batches, each with its first file. A batch's files go once the next is asked for."""
        first, records = 0, []
        for end, path in enumerate(files, 1):
            records += self._read(path)
            if len(records) >= BATCH_SIZE or end == len(files):
                yield files[first], records
                for taken in files[first:end]:
                    taken.unlink(missing_ok=True)
                first, records = end, []

    def pack(self) -> None:
        """Join the newest small files, so that an outage does not cost a disk block per call."""
        loose = list(itertools.takewhile(lambda path: path.suffix == _LOOSE, reversed(self.files())))
        for first, records in self.taking(loose[::-1]):
            _write(first.with_suffix(_PACKED), records)

    def set_aside(self, record: Record) -> None:
        self.rejected.mkdir(mode=0o700, exist_ok=True)
        # Named by content, so that a batch that is retried leaves one copy.
        _write(self.rejected / (_digest(json.dumps(record)) + _PACKED), [record])

    def _read(self, path: Path) -> list[Record]:
        records, lines = [], path.read_bytes().splitlines()
        for line in lines:
            with suppress(ValueError, TypeError):
                records.append(dict(json.loads(line)))
        if len(records) < len(lines):
            self.rejected.mkdir(mode=0o700, exist_ok=True)
            path.replace(self.rejected / path.name)
            _write(path, records)
            log.warning("Tallymark: %s has a damaged line; its other calls will be sent", self.rejected / path.name)
        return records


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _write(path: Path, records: list[Record]) -> None:
    lines = "".join(json.dumps(record) + "\n" for record in records)
    partial = path.with_suffix(".part")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(lines.encode())
        partial.replace(path)
    except OSError:
        partial.unlink(missing_ok=True)
        raise
