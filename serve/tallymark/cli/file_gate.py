"""The gate on two result files. They are loaded into a database that lasts for one run, and asked as a service is."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, cast

import tallymark
from tallymark.client.encoding import query
from tallymark.errors import InvalidError
from tallymark.gate.comparisons import MODELS, Comparison, Fields, compare_releases
from tallymark.service.api.answering import as_sent, bound
from tallymark.settings import Settings
from tallymark.sources.importer.columns import check_options
from tallymark.sources.importer.command import FAILED, import_files
from tallymark.sources.importer.destinations import Preview, Progress
from tallymark.sources.importer.formats.row import as_name
from tallymark.sources.importer.job import Options
from tallymark.storage.live import Build, require_live_build
from tallymark.storage.postgres.disposable import disposable_database
from tallymark.storage.records import parse_record
from tallymark.storage.records.fields import Key, parse_instant
from tallymark.storage.records.sessions import Session
from tallymark.storage.store.connect import Connection, connect
from tallymark.storage.store.ingest import Stored, store_batch
from tallymark.storage.store.schema import migrate
from tallymark.tooling.building.build import build_endpoints
from tallymark.tooling.building.project import find_project, fingerprint

# The sessions of each file of a run.
Files = list[list[Session]]

_WORKSPACE = "files"


def compare_files(
    paths: Sequence[str], reading: Fields, scope: Fields, method: Fields, settings: Settings
) -> list[Comparison]:
    """`reading` is the importer's options. The rest are those of `compare_releases`."""
    project = find_project(settings.project_dir)
    a, b = (as_name(path.encode(errors="replace").decode()) for path in paths)
    if a == b:
        a = as_name(f"{a} (before)")
    before, after = _read(paths[0], a, reading), _read(paths[1], b, reading)
    if empty := [name for name, files in ((a, before), (b, after)) if not any(files)]:
        return [Comparison(f"Release {b} against {a}", "unknown", [f"{name} holds no results." for name in empty])]
    _pair(list(chain(*before)), list(chain(*after)))
    database = disposable_database(_cache_key(project), partial(_prepare, project), settings.postgres_bin)
    with database as url, connect(url) as connection:
        store_batch(connection, _WORKSPACE, "sessions", _one_after_the_other(before, after))
        get = partial(_get, connection, require_live_build(connection))
        return compare_releases(get, scope, method | {"same_suite": True}, a, b)


@dataclass
class _Run(Preview):
    files: Files = field(default_factory=list)
    verb: ClassVar[str] = "read"

    def store(self, documents: Iterable[bytes], progress: Progress) -> Stored:
        self.files.append([cast(Session, parse_record(self.kind, each, set())) for each in documents])
        return Stored(replaced=0, unmatched=0)


def _read(path: str, release: str, reading: Fields) -> Files:
    defaults = {"started_at": datetime.now(UTC).isoformat(), "procedure_id": "results"}
    # With its release, a row that has no id is not given that of a row in the other file.
    constants = reading["constants"] | {"release": release}
    options = Options("sessions", **reading | {"constants": constants}, is_run=True, defaults=defaults)
    check_options(options)
    if import_files(_files_of(path), options, run := _Run(options.kind)) == FAILED:
        raise InvalidError(f"{release} cannot be read, so nothing was compared")
    return run.files


def _files_of(path: str) -> list[str]:
    """Gradle and Surefire write a report for each class, among other files."""
    if not (folder := Path(path)).is_dir():
        return [path]
    if not (files := list(folder.rglob("TEST-*.xml")) or list(filter(Path.is_file, folder.glob("[!.]*")))):
        raise InvalidError(f"{path} holds no files")
    return sorted(map(str, files))


def _pair(before: list[Session], after: list[Session]) -> None:
    """Where no row names a case, session ids that both runs have are the cases."""
    if any(session.case_id for session in before + after):
        return
    if {session.session_id for session in before}.isdisjoint(session.session_id for session in after):
        print("the rows name no cases, so they are not paired: give --map case_id=COLUMN", file=sys.stderr)
        return
    for session in before + after:
        session.case_id = session.session_id


def _one_after_the_other(before: Files, after: Files) -> list[Session]:
    """Whatever their own times. No session takes the place of one in another file."""
    for files, side, minutes_ago in ((before, "before/", 2), (after, "", 1)):
        started_at = parse_instant((datetime.now(UTC) - timedelta(minutes=minutes_ago)).isoformat())
        for number, sessions in enumerate(files, 1):
            prefix = f"{side}{number}/" if len(files) > 1 else side
            for session in sessions:
                session.session_id = Key(as_name(prefix + session.session_id))
                session.started_at, session.ended_at = started_at, None
    return list(chain(*before, *after))


def _cache_key(project: Path) -> str:
    """The storage format and the build depend on Tallymark's code, which can change with no new version."""
    digest = sha256(fingerprint(project).encode())
    for path in sorted(Path(tallymark.__file__).parent.rglob("*")):
        if path.suffix in (".py", ".sql"):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _prepare(project: Path, url: str) -> None:
    print(f"building the dbt project in {project}, once for later runs too", file=sys.stderr)
    migrate(url)
    build_endpoints(url, project, [model for path, model in MODELS.items() if path])


def _get(connection: Connection, build: Build, path: str, /, **asked: Any) -> Any:
    """Answers the gate's requests as a Client would."""
    try:
        values = bound(build.endpoint(MODELS[path]), as_sent(query(asked)))
    except InvalidError as error:
        raise InvalidError(f"--{error}") from None
    return build.answer(connection, MODELS[path], values | {"workspace": _WORKSPACE})
