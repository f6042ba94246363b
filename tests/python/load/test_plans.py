"""A read connection keeps only so many plans, and a request goes to the one that has its plan."""

import asyncio
import json

import pytest

from faults.support import replace_endpoint
from tallymark.service.answering import reading
from tallymark.service.api.backend import Backend
from tallymark.settings import Settings

# Its connection, and how many plans that has. With the comment, it is a little over a third of the limit.
ANSWER = "select 200, json_build_array(pg_backend_pid(), (select count(*) from pg_prepared_statements)) /* {} {} */"


@pytest.fixture(scope="module")
def url(new_database):
    url = new_database()
    for name in ("usage", "overview", "report"):
        replace_endpoint(url, name, ANSWER.format(name, "x" * (reading._CHARACTERS_KEPT // 3)))
    return url


def answers(url, connections, *names):
    async def ask():
        backend = Backend(url, Settings())
        async with backend.opened():
            await backend._reads.resize(connections)
            await backend._reads.wait()
            await backend.build()
            return [json.loads(await backend.answer(name, {})) for name in names]

    return asyncio.run(ask())


def test_plans_past_the_limit_are_dropped(url):
    found = answers(url, 1, "usage", "overview", "usage", "report", "usage")
    assert [plans for _, plans in found] == [1, 2, 2, 1, 2]


def test_a_request_goes_to_the_connection_that_has_its_plan(url):
    first, other, *again = (pid for pid, _ in answers(url, 3, "usage", "overview", "usage", "usage", "overview"))
    assert (first != other, again) == (True, [first, first, other])
