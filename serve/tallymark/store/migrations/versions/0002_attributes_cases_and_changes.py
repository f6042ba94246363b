"""Attributes, cases, what a call really costs, review history, and the log of changes."""

from pathlib import Path

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for part in sorted(Path(__file__).with_name(revision).glob("*.sql")):
        op.get_bind().exec_driver_sql(part.read_text().replace("%", "%%"))
