"""Running a migration that is a folder of SQL files."""

from pathlib import Path

import sqlparse
from alembic import op


def run_parts(revision: str) -> None:
    for part in sorted(Path(__file__).with_name("versions").glob(f"{revision}/*.sql")):
        # One at a time, since Citus passes on to its workers the whole text that a statement came in.
        for statement in sqlparse.split(part.read_text()):
            op.get_bind().exec_driver_sql(statement.replace("%", "%%"))
