import asyncio
import random
from dataclasses import replace

import pytest

from support.service import environment, tallymark
from tallymark.answering.live import require_live_build
from tallymark.answering.reading import Reader
from tallymark.api.parameters import Window
from tallymark.building.project import copy_project, find_project
from tallymark.diff.answers import find_changes
from tallymark.diff.changes import changes
from tallymark.records import parse_batch
from tallymark.settings import load_settings
from tallymark.store.connect import connect
from tallymark.store.ingest import store_batch

DAY = "2026-03-01"


def store_sessions(url, numbers):
    """Made-up sessions of one rule, of which number 0 skips it."""
    lines = (
        f'{{"session_id": {n}, "started_at": "{DAY}", "checks": [{{"procedure_id": "refund",'
        f' "rules": [{{"rule_id": "ask", "status": "{"done" if n else "skipped"}"}}]}}]}}'
        for n in numbers
    )
    with connect(url) as connection:
        store_batch(connection, "acme", "sessions", parse_batch("sessions", "\n".join(lines).encode()).records)


def test_rows_are_matched_by_key():
    before = {"by_model": [{"model": "a", "calls": 1}, {"model": "b", "calls": 2}], "interval": [1, 2], "old": 1}
    after = {"by_model": [{"model": "c", "calls": 1}, {"model": "a", "calls": None}], "interval": [1, 3]}
    assert list(changes(before, after)) == [
        ("by_model[a].calls", "1", None),
        ("by_model[b]", "(present)", "(absent)"),
        ("by_model[c]", "(absent)", "(present)"),
        ("interval", "[1,2]", "[1,3]"),
        ("old", "1", "(absent)"),
    ]


def test_no_real_answer_differs_from_itself_in_another_order(story):
    chance = random.Random(2)

    def shuffled(value):
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return [shuffled(row) for row in chance.sample(value, len(value))]
        if isinstance(value, dict):
            return {name: each if name == "evidence" else shuffled(each) for name, each in value.items()}
        return value

    insights = "overview report versions releases/compare costs procedures/refund procedures/refund/rules/state-amount"
    for path in ("usage", "ai/estimate", *(f"insights/{name}" for name in insights.split())):
        answer = story.get(path)
        assert list(changes(answer, shuffled(answer))) == [], path


def test_a_write_between_the_two_sides_is_no_difference(new_database, monkeypatch):
    url = new_database()
    store_sessions(url, range(4))
    with connect(url) as connection:
        live = require_live_build(connection)
    edited = replace(live, compiled=live.compiled | {"rule": 'select 404, \'{"detail": "gone"}\''})
    answer, numbers = Reader.answer, iter(range(4, 1000))

    async def answer_then_write(*arguments):
        body = await answer(*arguments)
        store_sessions(url, [next(numbers)])
        return body

    monkeypatch.setattr(Reader, "answer", answer_then_write)
    found = asyncio.run(find_changes(url, live, edited, "acme", Window(end=DAY).bound(), 60))
    assert found == {"rule refund ask": [("", "(present)", "(404: gone)")]}
    assert next(numbers) > 10


@pytest.mark.slow
def test_an_edit_is_shown_and_never_goes_live(new_database, tmp_path):
    url, project = new_database(), tmp_path / "project"
    store_sessions(url, range(8))
    copy_project(find_project(load_settings().project_dir), project)
    settings = project / "dbt_project.yml"
    settings.write_text(settings.read_text().replace("min_n: 10", "min_n: 5"))
    env = environment(database_url=url, data_dir=tmp_path, project_dir=project)
    builds = "select nspname from pg_namespace where starts_with(nspname, 'tallymark_build_')"
    with connect(url) as connection:
        live = require_live_build(connection)
        assert "no session or call" in tallymark("diff", "--end", "2020-01-01", env=env, check=False).stderr
        assert "no workspace 'x'" in tallymark("diff", "--workspace", "x", env=env, check=False).stderr
        shown = tallymark("diff", "--end", DAY, "--format", "markdown", env=env).stdout
        assert require_live_build(connection) == live
        assert connection.execute(builds).fetchall() == [(live.schema,)]
    assert shown.startswith("### Tallymark diff: ")
    assert "| rules\\[refund, ask\\].thin | true | false |" in shown
    assert "**Workspace acme: rule refund ask**" in shown
    assert "usage" not in shown
