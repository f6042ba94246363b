import pytest

from sync.tables import TABLES
from tallymark.store.citus import workspace_tables
from tallymark.store.connect import connect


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
