"""Upgrading the data that an older version stored."""

import json

import psycopg
import pytest

from postgres.support import query
from support.records import about, release
from tallymark.errors import ConflictError
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.locks import Lock, call_lock
from tallymark.storage.store.schema import FORMATS, migrate, upgrade_to

FORMAT = "select version_num from tallymark_raw.alembic_version"


@pytest.fixture
def url(new_database):
    with connect(url := new_database(built=False)) as connection, connection.transaction():
        upgrade_to(connection, "0002")
    return url


@pytest.mark.parametrize(("name", "lock"), [("tallymark", None), ("named in its URL", Lock.PROJECT)])
def test_nothing_is_migrated_under_an_older_service(url, name, lock):
    with psycopg.connect(url, application_name=name, autocommit=True) as older, psycopg.connect(url):
        if lock:
            call_lock(older, "pg_advisory_lock_shared", lock)
        with pytest.raises(ConflictError, match=rf"'{name}' from .* processes {older.info.backend_pid}\)"):
            migrate(url)
        assert query(url, FORMAT) == "0002"
        older.close()
        migrate(url)
    assert query(url, FORMAT) == FORMATS[-1]


def test_an_older_versions_build_answers_nothing(url):
    query(url, "insert into tallymark_raw.live_build (schema_name, fingerprint, queries) values ('old', '', '{}')")
    migrate(url)
    assert query(url, "select count(*) from tallymark_raw.live_build") == 0


def test_a_release_that_comes_before_the_first_build_turns_no_link_round(new_database):
    def send(*releases):
        store_batch(connection, "w", "releases", parse_batch("releases", json.dumps(releases).encode()).records)

    with connect(url := new_database()) as connection:
        send(release(3, about("a", previous_rule_id="b")), release(2, about("b", previous_rule_id="a")))
        connection.execute("delete from tallymark_raw.live_build")
        send(release(4, about("c", previous_rule_id="d")))
    links = "select array_agg(previous_rule_id || rule_id order by rule_id) from tallymark_raw.accepted_links"
    assert query(url, links) == ["ab", "dc"]


def test_a_zones_former_name_becomes_its_present_one(url):
    query(url, "insert into tallymark_raw.settings values ('a', 'US/Eastern'), ('b', 'Europe/Oslo'), ('c', null)")
    migrate(url)
    zones = "select array_agg(timezone order by workspace) from tallymark_raw.settings"
    assert query(url, zones) == ["America/New_York", "Europe/Oslo", None]
