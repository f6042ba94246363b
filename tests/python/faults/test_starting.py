"""A start that cannot work says why, in one line."""

import socket

import pytest

from postgres.support import query
from support.service import environment, tallymark
from tallymark.storage.store.schema import migrate

pytestmark = pytest.mark.slow
PASSWORD = "made-up-password"


def refusal(*arguments, **settings):
    done = tallymark(*arguments or ("serve", "--port", 0), env=environment(**settings), check=False, timeout=60)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout, line[:7]) == (1, "", "error: ")
    assert PASSWORD not in line
    return line


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use" in refusal("serve", "--port", port, data_dir=tmp_path)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:{password}@127.0.0.1:{port}/db", "cannot connect to the database"),
        ("mysql://me:{password}@127.0.0.1:{port}/db", "URL is not valid"),
        ("postgresql://me:a@{password}@127.0.0.1:{port}/db", "URL is not valid"),
        ("postgresql://me:%{password}@127.0.0.1:{port}/db", "URL is not valid"),
    ],
)
def test_a_bad_url(closed_port, url, cause):
    assert cause in refusal(database_url=url.format(password=PASSWORD, port=closed_port))


def test_a_bad_standby_url_is_named(new_database, closed_port):
    standby = f"postgresql://me:{PASSWORD}@127.0.0.1:{closed_port}/db"
    assert "TALLYMARK_READ_DATABASE_URL" in refusal(database_url=new_database(), read_database_url=standby)


@pytest.mark.parametrize("prices", ["{m: [1, 2]}", '{"m": [1]}', '{"m": [-1, 2]}', '{"m": [NaN, 2]}', "[1, 2]"])
def test_malformed_prices(tmp_path, prices):
    assert "TALLYMARK_MODEL_PRICES" in refusal(model_prices=prices, data_dir=tmp_path)


def test_a_data_folder_of_another_major_version(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres/PG_VERSION").write_text("13\n")
    assert "was made by PostgreSQL 13" in refusal(data_dir=tmp_path)
    assert [path.name for path in (tmp_path / "postgres").iterdir()] == ["PG_VERSION"]


def test_a_newer_storage_format(new_database):
    migrate(url := new_database(built=False))
    query(url, "update tallymark_raw.alembic_version set version_num = '9999'")
    assert "storage format 9999, newer" in refusal(database_url=url)
    assert query(url, "select version_num from tallymark_raw.alembic_version") == "9999"
