"""Audits, and what an input keeps."""

from contextlib import suppress

from alembic import op

from tallymark.records.zones import zone_name
from tallymark.store.migrations.parts import run_parts

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    run_parts(revision)
    _rename_zones()


def _rename_zones() -> None:
    run = op.get_bind().exec_driver_sql
    for (zone,) in run("select distinct timezone from tallymark_raw.settings where timezone is not null").all():
        with suppress(ValueError):
            run("update tallymark_raw.settings set timezone = %s where timezone = %s", (zone_name(str(zone)), zone))
