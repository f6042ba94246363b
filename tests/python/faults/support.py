"""Servers of a test's own, ways to stop work half-way, and a project that builds in seconds."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import psycopg
from psycopg.conninfo import conninfo_to_dict

from postgres.support import query
from support.hosting import as_superuser
from tallymark.tooling.building.project import BUNDLED
from tallymark.tooling.building.worked.answers import answer_files


def copy_cluster(url, data_dir, *options):
    """Makes a data folder that holds what the server at the URL does."""
    url = as_superuser(url)
    programs = query(url, "select setting from pg_config where name = 'BINDIR'")
    command = [f"{programs}/pg_basebackup", "-d", url, "-D", data_dir / "postgres", "--checkpoint=fast", "--no-sync"]
    subprocess.run([*command, *options], check=True)
    (data_dir / "postgres.password").write_text(conninfo_to_dict(url)["password"])
    return data_dir


@contextmanager
def locked(url, table, mode="share"):
    """By default readers pass, and writers wait."""
    connection = psycopg.connect(url)
    try:
        connection.execute(f"lock {table} in {mode} mode")
        yield
    finally:
        connection.close()


def waiting_on(url, table):
    return query(url, "select count(*) from pg_locks where not granted and relation = %s::regclass", [table])


def build_schemas(url):
    return query(url, "select array(select nspname::text from pg_namespace where nspname ~ '^tallymark_build_')")


def live_schema(url):
    return query(url, "select schema_name from tallymark_raw.live_build")


def is_fresh(url, workspace):
    """Whether every rollup has been counted since the workspace's last write."""
    state = f"{live_schema(url)}.rollup_state inner join tallymark_raw.workspaces using (workspace)"
    is_counted = "sequence = last_sequence and isempty(pending)"
    return query(url, f"select bool_and({is_counted}) from {state} where workspace = %s", [workspace])


@contextmanager
def repeating(*actions):
    """Calls each action with 0, 1, 2... in a thread of its own. Yields a growing list of results for each."""
    stopping, results = threading.Event(), [[] for _ in actions]

    def repeat(action, seen):
        for number in count():
            seen.append(action(number))
            if stopping.wait(0.05):
                return

    with ThreadPoolExecutor(len(actions)) as threads:
        running = list(map(threads.submit, [repeat] * len(actions), actions, results))
        try:
            yield results
        finally:
            stopping.set()
            for each in running:
                each.result()


def small_project(folder, **more):
    """The least that can be served. `more` adds or replaces files: tests__x is tests/x.sql."""
    answers = {name: file.path.read_text() for name, file in answer_files(BUNDLED).items()}
    files = {
        # A build asks for every endpoint, and for worked answers with every field. These stand-ins are never asked.
        **{f"models__api__{name}": "{{ respond() }}" for name in answers},
        **{f"tests__answers__{name}_answers": text for name, text in answers.items()},
        "macros__worked": "{% macro worked_answers(_) %}{{ config(enabled=false) }}{{ caller() }}{% endmacro %}",
        "macros__respond": "{% macro respond() %} select 200 as status, to_json(1) as body {% endmacro %}",
        "models__marts__sessions": "select 1 as one",
    }
    for name, text in (files | more).items():
        path = folder / f"{name.replace('__', '/')}.sql"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (folder / "dbt_project.yml").write_text("name: tallymark\nprofile: tallymark\n")
    return folder


def replace_endpoint(url, name, statement):
    """In the live build, before a service has read it."""
    edit = "jsonb_set(queries, array['models', %s, 'sql'], to_jsonb(%s::text))"
    query(url, f"update tallymark_raw.live_build set queries = {edit}", [name, statement])
