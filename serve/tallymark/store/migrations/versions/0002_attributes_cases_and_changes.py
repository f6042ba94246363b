"""Attributes, cases, what a call really costs, review history, and the log of changes."""

from pathlib import Path

import sqlparse
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for part in sorted(Path(__file__).with_name(revision).glob("*.sql")):
        # One at a time, since Citus passes on to its workers the whole text that a statement came in.
        for statement in sqlparse.split(part.read_text()):
            op.get_bind().exec_driver_sql(statement.replace("%", "%%"))
