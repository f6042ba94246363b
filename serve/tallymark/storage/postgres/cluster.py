"""The cluster's folder while no server runs: making it, and setting its owner and password."""

import hashlib
import os
import re
import shutil
import tempfile
from pathlib import Path

from psycopg import sql

from tallymark.errors import UnavailableError
from tallymark.storage.postgres.locks import opened
from tallymark.storage.postgres.programs import Account

USER = DATABASE = "tallymark"

# Trust is replaced by a password before the first start.
_INITDB = (f"--username={USER}", "--encoding=UTF8", "--locale=C", "--auth-local=trust", "--auth-host=reject")
_MARK = "# Tallymark has set the password whose SHA-256 is "


def major_of(cluster: Path) -> int | None:
    """None if there is no cluster yet."""
    if not cluster.exists() or not any(cluster.iterdir()):
        return None
    try:
        return int((cluster / "PG_VERSION").read_text().partition(".")[0])
    except (FileNotFoundError, ValueError):
        raise UnavailableError(f"{cluster} is not a PostgreSQL data folder: it has no valid PG_VERSION") from None


def create(cluster: Path, bin_dir: Path, account: Account, *, is_durable: bool) -> None:
    """Builds the cluster under another name, so that an interrupted first start leaves no half of one."""
    prefix = f".{cluster.name}-draft-"
    for abandoned in cluster.parent.glob(f"{prefix}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=cluster.parent) as name, opened(draft := Path(name)) as folder:
        account.take(draft)
        initdb = (bin_dir / "initdb", "-D", account.path_to(draft, folder), *_INITDB)
        account.run(initdb if is_durable else (*initdb, "--no-sync"), pass_fds=[folder])
        _execute(draft, folder, bin_dir, account, f"create database {DATABASE}")
        draft.rename(cluster)
    with opened(cluster.parent) as parent:
        os.fsync(parent)


def adopt(cluster: Path, account: Account) -> None:
    """Restores the owner and mode that PostgreSQL insists on, which copying a folder loses."""
    if cluster.stat().st_uid != account.uid:
        # The folder itself goes last: its owner shows that the rest is done.
        for path in (*cluster.rglob("*"), cluster):
            account.take(path)
    cluster.chmod(0o700)


def require_password(cluster: Path, folder: int, bin_dir: Path, account: Account, password: str) -> None:
    """Sets it in a cluster that has none or another: a new one, an older Tallymark's, or one copied alone."""
    mark = f"{_MARK}{hashlib.sha256(password.encode()).hexdigest()}\n"
    with opened(cluster / "pg_hba.conf", os.O_RDWR | os.O_NOFOLLOW) as file:
        rules = os.read(file, os.fstat(file).st_size).decode(errors="replace")
        if mark not in rules:
            _execute(cluster, folder, bin_dir, account, f"alter role {USER} password {sql.quote(password)}")
            rules = re.sub(r"(?m)^(local\s.*)trust$", r"\1scram-sha-256", re.sub(f"{_MARK}.*\n", "", rules))
            os.ftruncate(file, os.pwrite(file, (rules + mark).encode(), 0))
            os.fsync(file)


def _execute(cluster: Path, folder: int, bin_dir: Path, account: Account, statement: str) -> None:
    options = ("--single", "-D", account.path_to(cluster, folder), "-c", "exit_on_error=on", "postgres")
    account.run([bin_dir / "postgres", *options], statement, pass_fds=[folder])
