import os
from pathlib import Path

import pytest

from tallymark.errors import TallymarkError
from tallymark.storage.postgres import programs
from tallymark.storage.postgres.programs import Account

SERVER = ("postgres", "initdb")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Writes stand-in programs on a machine that has no others."""
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr(programs, "DEBIAN_BUILDS", tmp_path / "debian")
    monkeypatch.setattr(programs, "wheel_bin_dirs", lambda: [tmp_path / "wheel"])

    def write(place, version, *names, output=None):
        folder = tmp_path / place
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            (folder / name).write_text(f"#!/bin/sh\necho '{output or f'{name} (PostgreSQL) {version}.2'}'\n")
            (folder / name).chmod(0o755)
        return folder

    return write


def find_server(major=None, bin_dir=None):
    return programs.find_server(Account(os.geteuid(), os.getegid()), bin_dir, Path("data"), major)


def test_path_then_pg_config_then_debian_then_the_wheel(install):
    assert install("wheel", 18, *SERVER) == find_server()
    assert install("debian/15/bin", 15, *SERVER) == find_server()
    assert install("debian/16/bin", 16, *SERVER) == find_server()
    configured = install("opt", 15, *SERVER)
    install("path", 15, "pg_config", output=configured)
    assert configured == find_server()
    assert install("path", 15, *SERVER) == find_server()


def test_clients_and_unsupported_servers_do_not_count(install):
    install("debian/17/bin", 17, "psql", "pg_dump")
    install("debian/14/bin", 14, *SERVER)
    install("path", 19, *SERVER)
    assert install("wheel", 18, *SERVER) == find_server()


def test_a_cluster_needs_its_own_major(install):
    install("path", 15, *SERVER)
    assert install("wheel", 18, *SERVER) == find_server(18)
    with pytest.raises(TallymarkError, match="data was made by PostgreSQL 17, which is not installed"):
        find_server(17)


def test_a_given_folder_is_never_passed_over(install):
    install("path", 15, *SERVER)
    with pytest.raises(TallymarkError, match="has no postgres and initdb"):
        find_server(bin_dir=install("client", 15, "psql"))
    with pytest.raises(TallymarkError, match="has PostgreSQL 14, but Tallymark runs on 15 to 18"):
        find_server(bin_dir=install("old", 14, *SERVER))
