"""The server's settings. They are passed at every start, so they follow the code and the machine."""

import shutil
from contextlib import suppress
from pathlib import Path

import psutil

MB = 1024**2
GB = 1024**3
PORT = 5432  # Only names the socket's file.

SETTINGS = {
    "work_mem": "64MB",
    "maintenance_work_mem": "256MB",
    "max_wal_size": "4GB",
    "wal_compression": "off",
    "random_page_cost": "1.1",
    "jit": "off",
    "max_locks_per_transaction": "256",
    "timezone": "UTC",
    # An acknowledged batch survives a crash.
    "fsync": "on",
    "synchronous_commit": "on",
    "full_page_writes": "on",
    # No TCP: the owner-only socket is the one way in.
    "port": str(PORT),
    "listen_addresses": "",
    "unix_socket_permissions": "0700",
    # Statements and their errors quote users' data, so the log has the server's own events only.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_parameter_max_length": "0",
    "log_checkpoints": "off",
    "log_timezone": "UTC",
}
NOT_DURABLE = {"fsync": "off", "full_page_writes": "off", "shared_buffers": "128MB"}


def settings_for(memory_bytes: int, dev_shm_bytes: int) -> dict[str, str]:
    buffer_bytes = min(memory_bytes // 4, 2 * GB)
    return SETTINGS | {
        "shared_buffers": f"{buffer_bytes // MB}MB",
        "effective_cache_size": f"{memory_bytes * 3 // 4 // MB}MB",
        # Parallel hash joins outgrow a container's 64MB /dev/shm; System V memory is not counted against it.
        "dynamic_shared_memory_type": "sysv" if dev_shm_bytes < buffer_bytes else "posix",
    }


def machine_settings() -> dict[str, str]:
    memory = min([psutil.virtual_memory().total, *cgroup_memory_limits()])
    dev_shm = Path("/dev/shm")
    return settings_for(memory, shutil.disk_usage(dev_shm).total if dev_shm.is_dir() else memory)


def cgroup_memory_limits(root: Path = Path("/")) -> list[int]:
    """The limit of each control group that holds this process, and of the groups above them."""
    membership = root / "proc/self/cgroup"
    limits = []
    for line in membership.read_text().splitlines() if membership.exists() else []:
        _, controllers, path = line.split(":", 2)
        if controllers not in ("", "memory"):
            continue
        name = "memory.limit_in_bytes" if controllers else "memory.max"  # version 1, version 2
        group = Path(path.lstrip("/"))
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # no such file, or "max"
                limits.append(int((root / "sys/fs/cgroup" / controllers / folder / name).read_text()))
    return limits
