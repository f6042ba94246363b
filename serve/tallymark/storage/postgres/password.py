"""The password of the private server. Under root the server runs as an account that other programs may use too."""

import hashlib
import os
import re
import secrets
from collections.abc import Callable
from pathlib import Path

from psycopg import sql

from tallymark.storage.postgres.cluster import USER
from tallymark.storage.postgres.locks import READ_OR_CREATE, opened

FILE_NAME = "postgres.password"
_MARK = "# Tallymark has set the password whose SHA-256 is "


def read_or_make(data_dir: Path) -> str:
    with opened(data_dir / FILE_NAME, READ_OR_CREATE) as file:
        if not os.fstat(file).st_size:
            os.write(file, secrets.token_hex(32).encode())
            os.fsync(file)
            if os.geteuid() == 0:
                os.fchown(file, data_dir.stat().st_uid, -1)
        return os.pread(file, 64, 0).decode(errors="replace").strip()


def require(cluster: Path, password: str, run_statement: Callable[[str], None]) -> None:
    """Sets it in a stopped cluster that has none or another: a new one, an older Tallymark's, or one copied alone."""
    mark = f"{_MARK}{hashlib.sha256(password.encode()).hexdigest()}\n"
    with opened(cluster / "pg_hba.conf", os.O_RDWR | os.O_NOFOLLOW) as file:
        rules = os.read(file, os.fstat(file).st_size).decode(errors="replace")
        if mark in rules:
            return
        run_statement(f"alter role {USER} password {sql.quote(password)}")
        rules = re.sub(r"(?m)^(local\s.*)trust$", r"\1scram-sha-256", re.sub(f"{_MARK}.*\n", "", rules))
        os.ftruncate(file, os.pwrite(file, (rules + mark).encode(), 0))
        os.fsync(file)
