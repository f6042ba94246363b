"""Audits, and what an input keeps."""

from tallymark.store.migrations.parts import run_parts

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    run_parts(revision)
