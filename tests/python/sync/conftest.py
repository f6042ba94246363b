import asyncio
import json

import psycopg
import pytest

from sync.tables import TABLES
from tallymark.service.answering.reading import Reader
from tallymark.storage.store.citus import workspace_tables
from tallymark.storage.store.connect import connect


@pytest.fixture(scope="module")
def shared_url(new_database):
    return new_database()


@pytest.fixture
def database(shared_url):
    """With the team's tables, and no records."""
    with connect(shared_url) as connection:
        for (table,) in connection.execute("select tablename from pg_tables where schemaname = 'public'").fetchall():
            connection.execute(f"drop table public.{table}")
        connection.execute(TABLES)
        for table in (*workspace_tables(connection), "inputs"):
            connection.execute(f"delete from tallymark_raw.{table}")
        yield connection


@pytest.fixture
def status(shared_url):
    """Call it for the one input of the default workspace, as the API gives it."""

    async def ask():
        async with await psycopg.AsyncConnection.connect(shared_url, autocommit=True) as connection:
            return await Reader(borrowed=True).answer(connection, "get_workspace", {"workspace": "default"})

    return lambda: json.loads(asyncio.run(ask()))["inputs"][0]
