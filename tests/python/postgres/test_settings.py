import pytest

from tallymark.storage.postgres.settings import cgroup_memory_limits, settings_for

GB = 2**30


@pytest.mark.parametrize(
    ("memory", "dev_shm", "expected"),
    [
        (GB, GB // 2, ["256MB", "768MB", "posix"]),
        (64 * GB, 32 * GB, ["2048MB", "49152MB", "posix"]),
        (8 * GB, GB // 16, ["2048MB", "6144MB", "sysv"]),
    ],
)
def test_memory_settings(memory, dev_shm, expected):
    found = settings_for(memory, dev_shm)
    assert [found["shared_buffers"], found["effective_cache_size"], found["dynamic_shared_memory_type"]] == expected


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/\n", {"memory.max": "512\n"}, [512]),
        ("0::/a/b\n", {"a/b/memory.max": "max\n", "a/memory.max": "256\n", "c/memory.max": "1\n"}, [256]),
        ("4:memory:/docker/x\n1:cpu:/\n", {"memory/memory.limit_in_bytes": "128\n"}, [128]),
        ("0::/\n", {}, []),
    ],
)
def test_cgroup_limits(tmp_path, membership, files, expected):
    contents = {"proc/self/cgroup": membership} | {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in contents.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cgroup_memory_limits(tmp_path) == expected
