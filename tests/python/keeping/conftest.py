import asyncio
import json
from pathlib import Path

import psycopg
import pytest

from tallymark.service.answering.reading import Reader
from tallymark.storage.backup import read_manifest, restore
from tallymark.tooling.diff.questions import window_of


@pytest.fixture(scope="session")
def stored_backup():
    """Made-up records of every kind, as storage format 0001 held them. Later versions must go on opening it."""
    return Path(__file__).with_name("format-0001.zip")


@pytest.fixture(scope="module")
def built(new_database):
    return new_database()


@pytest.fixture
def restored(built, stored_backup):
    """The URL of a built database that holds the stored backup and nothing else."""
    restore(built, stored_backup, read_manifest(stored_backup), replace=True)
    return built


@pytest.fixture(scope="session")
def ask():
    """An endpoint's answer for the first days of March 2026, read straight from a database."""

    async def answer(url, endpoint, values):
        async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
            return json.loads(await Reader(borrowed=True).answer(connection, endpoint, values))

    window = window_of(start="2026-03-01", end="2026-03-04") | {"workspace": "made-up"}
    return lambda url, endpoint, **values: asyncio.run(answer(url, endpoint, window | values))


@pytest.fixture(scope="session")
def raw_rows():
    """Every row that a backup should hold, by table. A restore dates each workspace anew."""

    def rows(url):
        with psycopg.connect(url, options="-c timezone=UTC -c extra_float_digits=1") as connection:
            tables = connection.execute(
                "select tablename from pg_tables where schemaname = 'tallymark_raw'"
                " and tablename not in ('live_build', 'deployment', 'revoked_tokens')"
            )
            query = "select (to_jsonb(stored) - 'created_at')::text from tallymark_raw.{} as stored"
            return {table: sorted(row for (row,) in connection.execute(query.format(table))) for (table,) in tables}

    return rows
