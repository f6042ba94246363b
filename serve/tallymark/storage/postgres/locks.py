"""File locks on descriptors. The kernel drops them when their last holder ends, however it ends."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

READ_OR_CREATE = os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW


@contextmanager
def opened(path: Path, flags: int = os.O_RDONLY) -> Iterator[int]:
    descriptor = os.open(path, flags, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    with opened(path, READ_OR_CREATE) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def try_exclusive(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def in_use(folder: Path) -> bool:
    if not folder.exists():
        return False
    with opened(folder) as descriptor:
        return not try_exclusive(descriptor)
