"""The socket's folder. It is not in the data folder, whose path can be too long or closed to the server's user."""

import re
import secrets
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from tallymark.errors import UnavailableError
from tallymark.storage.postgres.account import Account

PORT = 5432  # Only names the socket's file.

# Not TMPDIR, which can be as long or as closed as the data folder.
PARENT = Path("/tmp")


class SocketFolder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.path = PARENT / name
        self.socket = self.path / f".s.PGSQL.{PORT}"

    @classmethod
    def named(cls, name: str) -> "SocketFolder | None":
        return cls(name) if re.fullmatch(r"tallymark-[0-9a-f]{16}", name) else None

    @classmethod
    def unused(cls) -> "SocketFolder":
        return cls(f"tallymark-{secrets.token_hex(8)}")

    def prepare(self, account: Account) -> None:
        """Makes the folder if it is missing, and clears what a dead server left in it."""
        with suppress(FileExistsError):
            self.path.mkdir(mode=0o700)
            account.take(self.path)
        found = self.path.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != account.uid or found.st_mode & 0o077:
            raise UnavailableError(f"{self.path} is no longer a private folder: restart Tallymark to get a new one")
        for stale in (self.socket, Path(f"{self.socket}.lock")):
            stale.unlink(missing_ok=True)

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
