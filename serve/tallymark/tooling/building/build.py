"""Building the dbt project beside the live build, and switching to it."""

import json
import logging
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import psycopg
from psycopg import sql

from tallymark.errors import TallymarkError
from tallymark.storage.live import LIVE_SCHEMA, Build, live_build
from tallymark.storage.planner import SET_LOCAL, routing
from tallymark.storage.refreshing.refresh import refresh
from tallymark.storage.store import citus
from tallymark.storage.store.connect import Connection, connect, first_line
from tallymark.storage.store.locks import Lock, holding
from tallymark.tooling.building.bi_views import Marts
from tallymark.tooling.building.dbt import dbt_environment
from tallymark.tooling.building.own_models import OwnModel, add_column_types, leak, leaks_of_measures, served_name
from tallymark.tooling.building.project import OURS, copy_project, definitions_in, fingerprint
from tallymark.tooling.building.switch import switch
from tallymark.tooling.building.worked.needs import missing_endpoints, missing_fields

log = logging.getLogger("tallymark")

_PREFIX = "tallymark_build_"
_JOB = "tallymark.tooling.building.dbt_job"


class BuildError(TallymarkError):
    def __init__(self, failures: list[str]) -> None:
        super().__init__("\n".join(["the dbt project did not build, and nothing was changed:", *failures]))


def build_and_switch(
    url: str,
    project: Path,
    *,
    only_if_changed: bool = False,
    test: bool = True,
    meanwhile: Callable[[], None] = lambda: None,
) -> None:
    """`meanwhile` is called while dbt runs, if it does."""
    with connect(url) as connection:
        if only_if_changed and _is_live(connection, project):
            return
        with holding(connection, Lock.BUILD):
            # Another process may have built it while this one waited.
            if only_if_changed and _is_live(connection, project):
                return
            log.info("building %sthe dbt project in %s", "and testing " if test else "", project)
            with _built(connection, url, project, test=test, meanwhile=meanwhile) as (build, marts):
                # With rollups filled first, the switch makes no answer slower. With nothing live, it cannot wait.
                if live_build(connection):
                    _fill_rollups(connection, build)
                switch(connection, build, marts)


def _fill_rollups(connection: Connection, build: Build) -> None:
    for (workspace,) in connection.execute("select workspace from tallymark_raw.workspaces").fetchall():
        try:
            refresh(connection, build, workspace)
        except (psycopg.DataError, psycopg.IntegrityError, psycopg.errors.ProgramLimitExceeded) as error:
            log.warning("the workspace %r could not be refreshed: %s", workspace, first_line(error))


def build_endpoints(url: str, project: Path, endpoints: Sequence[str]) -> None:
    """For a database of one's own: puts just these live, untested and with no views for BI tools."""
    with connect(url) as connection, _built(connection, url, project, test=False, only=endpoints) as (build, _):
        switch(connection, build, {})


@contextmanager
def trial_build(url: str, project: Path, *, add_metrics: bool = True) -> Iterator[Build]:
    """An untested build that never goes live, and is dropped afterwards."""
    with (
        connect(url) as connection,
        holding(connection, Lock.BUILD),
        _built(connection, url, project, test=False, add_metrics=add_metrics) as (build, _),
    ):
        yield build


def _is_live(connection: Connection, project: Path) -> bool:
    row = connection.execute(
        "select fingerprint from tallymark_raw.live_build where to_regnamespace(schema_name) is not null"
    ).fetchone()
    return row == (fingerprint(project),)


@contextmanager
def _built(
    connection: Connection,
    url: str,
    project: Path,
    *,
    test: bool,
    only: Sequence[str] = (),
    add_metrics: bool = True,
    meanwhile: Callable[[], None] = lambda: None,
) -> Iterator[tuple[Build, Marts]]:
    schema = _PREFIX + secrets.token_hex(4)
    try:
        with tempfile.TemporaryDirectory(prefix="tallymark-build-") as folder:
            # A copy, so that an edit in mid-build cannot make the fingerprint lie.
            copy, result_file = Path(folder, "project"), Path(folder, "result.json")
            copy_project(project, copy)
            built_from = fingerprint(copy)
            if test and (lacking := missing_fields(definitions_in(copy) or copy)):
                raise BuildError(lacking)
            with dbt_environment(url, project, schema) as environment:
                command = [sys.executable, "-m", _JOB, str(result_file), *_left_out(connection, test=test)]
                command += ["--select", *(f"package:{OURS},+{name}" for name in only)] if only else []
                command += ["--add-metrics"] if add_metrics and not only else []
                environment["DBT_PROJECT_DIR"] = str(copy)
                with subprocess.Popen(command, env=environment, cwd=copy, stdin=subprocess.PIPE) as job:
                    meanwhile()
                    job.wait()
            if job.returncode:
                raise BuildError([f"dbt ended with status {job.returncode}"])
            result = json.loads(result_file.read_text())
        if "failures" in result:
            raise BuildError(result["failures"])
        for warning in result.get("warnings", []):
            log.warning("%s", warning)
        contents = {"models": result["models"], "is_distributed": citus.is_installed(connection)}
        own = msgspec.convert(result["own_models"], dict[str, OwnModel])
        build = Build.from_row(schema, built_from, contents)
        leaks = leaks_of_measures(connection, result.get("tables_of_measures", {}))
        yield build if only else _vetted(connection, build, own, leaks), result["marts"]
    finally:
        with suppress(psycopg.OperationalError):
            _drop_unused_builds(connection)


def _left_out(connection: Connection, *, test: bool) -> list[str]:
    if not test:
        return ["--exclude-resource-types", "test unit_test"]
    # The worked tests write to the raw tables, which on Citus locks whole shards against live writers and each other.
    return ["--exclude", "tag:worked"] if citus.is_distributed(connection) else []


def _vetted(connection: Connection, build: Build, own: dict[str, OwnModel], leaks: list[str]) -> Build:
    """Runs each model that has no worked answers once, and sees that it keeps to its workspace."""
    failures, models = leaks + missing_endpoints(build.models), dict(build.models)
    for key, model in build.models.items():
        if key not in own:
            continue
        name = served_name(key)
        try:
            with connection.transaction():
                connection.execute(SET_LOCAL)
                connection.execute(routing(""))
                psycopg.RawCursor(connection).execute(*model.bind({"workspace": ""}), prepare=False)
                if model.kind == "query":
                    add_column_types(connection, own[key], model.response["properties"]["rows"])
        except (psycopg.ProgrammingError, psycopg.DataError, psycopg.NotSupportedError) as error:
            failures.append(f"{key}: {first_line(error)}")
        failures += filter(None, [leak(connection, name, own[key])])
        if model.kind == "endpoint":
            # It makes its own answer with `respond`, but the service has no other path for it.
            models[f"queries/{name}"] = replace(model, kind="query")
    if failures:
        raise BuildError(failures)
    return replace(build, models=models)


def _drop_unused_builds(connection: Connection) -> None:
    unused = connection.execute(
        f"select nspname from pg_namespace where nspname ~ %s and nspname not in ({LIVE_SCHEMA})",
        [f"^{_PREFIX}[0-9a-f]{{8}}$"],
    )
    for (schema,) in unused.fetchall():
        # Gives up sooner than a deadlock is looked for, so a reader never loses one. The next build tries again.
        for _ in range(20):
            with suppress(psycopg.errors.LockNotAvailable), connection.transaction():
                connection.execute("set local lock_timeout = '250ms'")
                connection.execute(sql.SQL("drop schema {} cascade").format(sql.Identifier(schema)))
                break
