"""Who runs PostgreSQL's programs: the current user, or an unprivileged one in place of root."""

import os
import pwd
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tallymark.errors import UnavailableError

# The server sees none of our tokens, and no PG* variable that was meant for another server.
INHERITED_VARIABLES = ("PATH", "LD_LIBRARY_PATH")
# Planning an answer takes 100 MB or more for a moment, which glibc would otherwise keep in each connection for good.
_OWN_VARIABLES = {"LC_ALL": "C", "MALLOC_MMAP_THRESHOLD_": str(3 * 2**20), "MALLOC_TRIM_THRESHOLD_": str(24 * 2**20)}


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_cluster(cls, cluster: Path) -> "Account":
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        # Root leaves a cluster with its owner, who can then go on using it.
        if cluster.exists() and (found := cluster.stat()).st_uid != 0:
            return cls(found.st_uid, found.st_gid)
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise UnavailableError("PostgreSQL cannot run as root, and there is no user named postgres or nobody")

    @property
    def is_borrowed(self) -> bool:
        return self.uid != os.geteuid()

    def take(self, path: Path) -> None:
        if self.is_borrowed:
            os.chown(path, self.uid, self.gid, follow_symlinks=False)

    def path_to(self, folder: Path, descriptor: int) -> str:
        """A name for the folder that works in a child holding the descriptor, even if its parents are closed to it."""
        if self.is_borrowed and Path("/proc/self/fd").is_dir():
            return f"/proc/self/fd/{descriptor}"
        return str(folder)

    def spawn(self, command: Sequence[str | Path], **options: Any) -> "subprocess.Popen[str]":
        if self.is_borrowed:
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        environment = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
        return subprocess.Popen(command, cwd="/", env=environment | _OWN_VARIABLES, errors="replace", **options)

    def run(self, command: Sequence[str | Path], stdin: str = "", **options: Any) -> "subprocess.CompletedProcess[str]":
        pipe = subprocess.PIPE
        with self.spawn(command, stdin=pipe, stdout=pipe, stderr=pipe, **options) as process:
            output, errors = process.communicate(stdin)
        return subprocess.CompletedProcess(command, process.returncode, output, errors)
