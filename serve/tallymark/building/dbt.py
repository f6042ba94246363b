"""Running dbt, in a process of its own: the service never loads it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from psycopg import pq
from psycopg.conninfo import conninfo_to_dict

from tallymark.building.project import BUNDLED
from tallymark.store.connect import connect

# The name that reaches the database, where PGDATABASE has the name that its SQL uses.
ADDRESSED_AS = "DBT_TALLYMARK_DBNAME"


@contextmanager
def dbt_environment(url: str, project: Path) -> Iterator[dict[str, str]]:
    """Variables that fill in the example profile. The password is in no file and on no command line."""
    variables = {option.keyword.decode(): option.envvar for option in pq.Conninfo.get_defaults()}
    given = {name.decode(): str(value) for key, value in conninfo_to_dict(url).items() if (name := variables.get(key))}
    with connect(url) as connection, tempfile.TemporaryDirectory(prefix="tallymark-profile-") as folder:
        info = connection.info
        [(database,)] = connection.execute("select current_database()")
        resolved = {"PGHOST": info.host, "PGPORT": str(info.port), "PGUSER": info.user, "PGDATABASE": database}
        resolved |= {"DBT_ENV_SECRET_PASSWORD": info.password, ADDRESSED_AS: info.dbname}
        connection.close()
        shutil.copyfile(BUNDLED / "profiles.yml.example", Path(folder, "profiles.yml"))
        yield {**os.environ, **given, **resolved, "DBT_PROFILES_DIR": folder, "DBT_PROJECT_DIR": str(project)}


def run_dbt(url: str, project: Path, arguments: list[str], scratch: Path) -> int:
    """dbt's own command line. Its artifacts go to `scratch` if the project is inside the installed package."""
    with dbt_environment(url, project) as environment:
        if project == BUNDLED and not (project / "pyproject.toml").exists():
            paths = {"DBT_TARGET_PATH": str(scratch / "target"), "DBT_LOG_PATH": str(scratch / "logs")}
            environment = paths | environment
        command = [sys.executable, "-m", "tallymark.building.dbt_connections", *arguments]
        return subprocess.run(command, env=environment, check=False).returncode
