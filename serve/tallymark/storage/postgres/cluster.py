"""The cluster's folder: making it, and reading which PostgreSQL made it."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tallymark.errors import UnavailableError
from tallymark.storage.postgres import log
from tallymark.storage.postgres.account import Account
from tallymark.storage.postgres.locks import opened

USER = DATABASE = "tallymark"

# Trust is replaced by a password before the first start.
INITDB_OPTIONS = (f"--username={USER}", "--encoding=UTF8", "--locale=C", "--auth-local=trust", "--auth-host=reject")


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
    draft = Path(tempfile.mkdtemp(prefix=prefix, dir=cluster.parent))
    account.take(draft)
    try:
        with opened(draft) as descriptor:
            initdb = (bin_dir / "initdb", "-D", account.path_to(draft, descriptor), *INITDB_OPTIONS)
            _check(cluster, account.run(initdb if is_durable else (*initdb, "--no-sync"), pass_fds=[descriptor]))
            run_statement(draft, descriptor, bin_dir, account, f"create database {DATABASE}")
    except UnavailableError:
        shutil.rmtree(draft, ignore_errors=True)
        raise
    draft.rename(cluster)
    with opened(cluster.parent) as parent:
        os.fsync(parent)


def run_statement(cluster: Path, descriptor: int, bin_dir: Path, account: Account, statement: str) -> None:
    """In the database `postgres` of a cluster that is not running. `descriptor` is its open folder."""
    options = ("--single", "-D", account.path_to(cluster, descriptor), "-c", "exit_on_error=on", "postgres")
    _check(cluster, account.run([bin_dir / "postgres", *options], statement, pass_fds=[descriptor]))


def _check(cluster: Path, result: "subprocess.CompletedProcess[str]") -> None:
    if result.returncode != 0:
        raise UnavailableError(f"PostgreSQL could not set up {cluster}: {log.cause(result.stderr)}")


def adopt(cluster: Path, account: Account) -> None:
    """Restores the owner and mode that PostgreSQL insists on, which copying a folder loses."""
    if cluster.stat().st_uid != account.uid:
        # The folder itself goes last: its owner shows that the rest is done.
        for path in (*cluster.rglob("*"), cluster):
            account.take(path)
    cluster.chmod(0o700)
