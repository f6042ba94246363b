"""Building the dbt project beside the live build, and switching to it."""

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

from tallymark.errors import ConflictError, TallymarkError
from tallymark.storage.live import LIVE_SCHEMA, Build, live_build, live_fingerprint
from tallymark.storage.refreshing.refresh import refresh
from tallymark.storage.store import citus
from tallymark.storage.store.connect import SET_LOCAL, Connection, connect, first_line, routing
from tallymark.storage.store.locks import Lock, holding
from tallymark.tooling.building.bi_views import Marts
from tallymark.tooling.building.dbt import dbt_environment
from tallymark.tooling.building.leaks import WORKSPACE, leaks
from tallymark.tooling.building.manifest import Built, Job
from tallymark.tooling.building.project import BUNDLED, copy_project, definitions_in, fingerprint
from tallymark.tooling.building.responses import add_column_types
from tallymark.tooling.building.switch import switch
from tallymark.tooling.building.worked.needs import missing_endpoints, missing_fields

log = logging.getLogger("tallymark")

_PREFIX = "tallymark_build_"
_JOB = "tallymark.tooling.building.dbt_job"


class BuildError(TallymarkError):
    def __init__(self, failures: list[str]) -> None:
        super().__init__("\n".join(["the dbt project did not build, and nothing was changed:", *failures]))


def refuse_to_forget_inputs(connection: Connection, project: Path, named: Path | None) -> None:
    """The bundled project has none, and a build without an input forgets for good which records it brought."""
    is_default = named is None and project == BUNDLED != Path.cwd()
    if is_default and (found := connection.execute("select input from tallymark_raw.inputs").fetchone()):
        raise ConflictError(f"this database follows the input {found[0]}: name its project with --project-dir")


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
        if only_if_changed and live_fingerprint(connection) == fingerprint(project):
            return
        with holding(connection, Lock.BUILD):
            # Another process may have built it while this one waited.
            if only_if_changed and live_fingerprint(connection) == fingerprint(project):
                return
            log.info("building %sthe dbt project in %s", "and testing " if test else "", project)
            job = Job(test=test, is_distributed=citus.is_distributed(connection))
            with _built(connection, url, project, job, meanwhile) as (build, marts):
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
    job = Job(only=endpoints, add_metrics=False)
    with connect(url) as connection, _built(connection, url, project, job) as (build, _):
        switch(connection, build, {})


@contextmanager
def trial_build(url: str, project: Path, *, add_metrics: bool = True) -> Iterator[Build]:
    """An untested build that never goes live, and is dropped afterwards."""
    with (
        connect(url) as connection,
        holding(connection, Lock.BUILD),
        _built(connection, url, project, Job(add_metrics=add_metrics)) as (build, _),
    ):
        yield build


@contextmanager
def _built(
    connection: Connection, url: str, project: Path, job: Job, meanwhile: Callable[[], None] = lambda: None
) -> Iterator[tuple[Build, Marts]]:
    schema = _PREFIX + secrets.token_hex(4)
    try:
        with tempfile.TemporaryDirectory(prefix="tallymark-build-") as folder:
            # A copy, so that an edit in mid-build cannot make the fingerprint lie.
            copy, result_file = Path(folder, "project"), Path(folder, "result.json")
            copy_project(project, copy)
            built_from = fingerprint(copy)
            if job.test and (lacking := missing_fields(definitions_in(copy) or copy)):
                raise BuildError(lacking)
            command = [sys.executable, "-m", _JOB, msgspec.json.encode(job).decode(), str(result_file)]
            with dbt_environment(url, project, schema) as environment:
                environment["DBT_PROJECT_DIR"] = str(copy)
                with subprocess.Popen(command, env=environment, cwd=copy, stdin=subprocess.PIPE) as dbt:
                    meanwhile()
                    if dbt.wait():
                        raise BuildError([f"dbt ended with status {dbt.returncode}"])
            built = msgspec.json.decode(result_file.read_bytes(), type=Built)
        if failures := built.failures or ([] if job.only else _vet(connection, schema, built)):
            raise BuildError(failures)
        for warning in built.warnings:
            log.warning("%s", warning)
        yield Build(schema, built_from, built.models, citus.is_installed(connection)), built.marts
    finally:
        with suppress(psycopg.OperationalError):
            _drop_unused_builds(connection, schema)


def _vet(connection: Connection, schema: str, built: Built) -> list[str]:
    """Runs each model that has no worked answers once, and sees that all keep to their workspace."""
    failures = missing_endpoints(built.models)
    with connection.transaction():
        connection.execute(SET_LOCAL)
        connection.execute(routing(WORKSPACE))
        for key, select in built.untested.items():
            model = built.models[key]
            try:
                with connection.transaction():
                    psycopg.RawCursor(connection).execute(*model.bind({"workspace": WORKSPACE}), prepare=False)
                    if model.kind == "query":
                        add_column_types(connection, select, model.response["properties"]["rows"])
            except (psycopg.ProgrammingError, psycopg.DataError, psycopg.NotSupportedError) as error:
                failures.append(f"{key}: {first_line(error)}")
            if model.kind == "endpoint":
                # It makes its own answer with `respond`, but the service has no other path for it.
                built.models[f"queries/{key.rpartition('.')[2]}"] = replace(model, kind="query")
        return failures or leaks(connection, schema, built.suspects)


def _drop_unused_builds(connection: Connection, own: str) -> None:
    """After an upgrade none is live, but BI tools' views still stand on the last that was."""
    unused = connection.execute(
        f"select nspname from pg_namespace where nspname ~ %s and nspname not in ({LIVE_SCHEMA})",
        [f"^{_PREFIX}[0-9a-f]{{8}}$" if live_build(connection) else f"^{own}$"],
    )
    for (schema,) in unused.fetchall():
        # Gives up sooner than a deadlock is looked for, so a reader never loses one. The next build tries again.
        for _ in range(20):
            with suppress(psycopg.errors.LockNotAvailable), connection.transaction():
                connection.execute("set local lock_timeout = '250ms'")
                connection.execute(f"drop schema {schema} cascade".encode())
                break
