"""Attributes, cases, what a call really costs, review history, and the log of changes."""

from tallymark.store.migrations.parts import run_parts

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    run_parts(revision)
