import psycopg
import pytest
from psycopg.rows import dict_row

from tallymark.storage.store.connect import SET_LOCAL


@pytest.fixture
def priced(service, workspace):
    """A function that sends calls and returns their rows of the `model_calls` mart, in the order sent."""

    def send(calls):
        defaults = {"called_at": "2026-12-01T12:00:00Z"}
        records = [defaults | call | {"call_id": f"{number:06}"} for number, call in enumerate(calls)]
        for first in range(0, len(records), 10_000):
            workspace.send("model-calls", records[first : first + 10_000])
        with psycopg.connect(service.database_url, row_factory=dict_row) as connection:
            connection.execute(SET_LOCAL)
            schema = connection.execute("select schema_name from tallymark_raw.live_build").fetchone()["schema_name"]
            query = f"select * from {schema}.model_calls where workspace = %s order by call_id"
            return connection.execute(query, [workspace.name]).fetchall()[: len(records)]

    return send
