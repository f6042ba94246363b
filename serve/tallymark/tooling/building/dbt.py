"""Running dbt, in a process of its own: the service never loads it."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from psycopg import pq
from psycopg.conninfo import conninfo_to_dict

from tallymark.errors import InvalidError
from tallymark.storage.store.connect import connect
from tallymark.tooling.building.project import BUNDLED, OURS, settings_of

# The name that reaches the database, where PGDATABASE has the name that its SQL uses.
ADDRESSED_AS = "DBT_TALLYMARK_DBNAME"
PROFILE_OPTIONS = ("PROFILE", "PROFILES_DIR", "PROJECT_DIR", "TARGET")


class _Profile(msgspec.Struct):
    outputs: dict[str, dict[str, Any]]
    target: str = "default"


@contextmanager
def dbt_environment(url: str, project: Path, schema: str | None = None) -> Iterator[dict[str, str]]:
    """Variables that fill in the example profile. The password is in no file and on no command line.

    `schema` is a build's, for all of Tallymark's relations.
    """
    output = msgspec.yaml.decode((BUNDLED / "profiles.yml.example").read_bytes())[OURS]["outputs"]["dev"]
    inherited = _inherited_variables()
    target = inherited.get("DBT_TARGET", "dev")
    profile = {"target": target, "outputs": {target: output}}
    chosen = {"DBT_PROFILE": OURS, "DBT_PROJECT_DIR": str(project)}
    if schema:
        chosen["DBT_TALLYMARK_SCHEMA"] = schema
        if settings_of(project).name == OURS:
            chosen["DBT_SCHEMA"] = schema
        else:
            profile |= _own_targets(project, inherited.get("DBT_PROFILES_DIR"), output)
    variables = {option.keyword.decode(): option.envvar for option in pq.Conninfo.get_defaults()}
    given = {name.decode(): str(value) for key, value in conninfo_to_dict(url).items() if (name := variables.get(key))}
    with connect(url) as connection, tempfile.TemporaryDirectory(prefix="tallymark-profile-") as folder:
        info = connection.info
        [(database,)] = connection.execute("select current_database()")
        resolved = {"PGHOST": info.host, "PGPORT": str(info.port), "PGUSER": info.user, "PGDATABASE": database}
        resolved |= {"DBT_ENV_SECRET_PASSWORD": info.password, ADDRESSED_AS: info.dbname}
        connection.close()
        Path(folder, "profiles.yml").write_bytes(msgspec.yaml.encode({OURS: profile}))
        yield {**inherited, **given, **resolved, **chosen, "DBT_PROFILES_DIR": folder}


def _inherited_variables() -> dict[str, str]:
    """dbt prefers DBT_ENGINE_NAME to DBT_NAME. With the second spelling alone, what is set over them wins."""
    inherited = dict(os.environ)
    for name in PROFILE_OPTIONS:
        if value := inherited.pop(f"DBT_ENGINE_{name}", None):
            inherited[f"DBT_{name}"] = value
    return inherited


def _own_targets(project: Path, profiles_dir: str | None, output: dict[str, Any]) -> dict[str, Any]:
    """The targets of a team's profile, with their names and schemas alone, which say where their tables are."""
    folders = (profiles_dir, project, Path.home() / ".dbt")
    files = (Path(folder, "profiles.yml") for folder in folders if folder)
    if (file := next(filter(Path.is_file, files), None)) is None:
        return {}
    try:
        found = msgspec.yaml.decode(file.read_bytes(), type=dict[str, Any]).get(settings_of(project).profile or "")
        theirs = msgspec.convert(found, _Profile | None)
    except msgspec.MsgspecError:
        # The parser's message could quote a password.
        raise InvalidError(f"{file} is not a valid dbt profile: `dbt debug` says why") from None
    if theirs is None:
        return {}
    outputs = {name: output | {"schema": each.get("schema", output["schema"])} for name, each in theirs.outputs.items()}
    return {"target": theirs.target, "outputs": outputs}


def run_dbt(url: str, project: Path, arguments: list[str], scratch: Path) -> int:
    """dbt's own command line. Its artifacts go to `scratch` if the project is inside the installed package."""
    with dbt_environment(url, project) as environment:
        if project == BUNDLED and not (project / "pyproject.toml").exists():
            paths = {"DBT_TARGET_PATH": str(scratch / "target"), "DBT_LOG_PATH": str(scratch / "logs")}
            environment = paths | environment
        command = [sys.executable, "-m", "tallymark.tooling.building.dbt_connections", *arguments]
        return subprocess.run(command, env=environment, check=False).returncode
