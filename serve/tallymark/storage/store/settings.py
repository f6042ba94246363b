"""Storing a workspace's settings."""

from collections.abc import Sequence

import psycopg

from tallymark.errors import InvalidError
from tallymark.storage.records.settings import WorkspaceSettings
from tallymark.storage.store.writer import Writer

_COLUMNS = ", ".join(WorkspaceSettings.__struct_fields__)


def store_settings(writer: Writer, settings: Sequence[WorkspaceSettings]) -> None:
    stored = writer.run(f"delete from tallymark_raw.settings where workspace = %(workspace)s returning {_COLUMNS}")
    writer.replaced += stored.rowcount
    values = dict(zip(WorkspaceSettings.__struct_fields__, stored.fetchone() or (None, None), strict=True))
    for sent in settings:
        if sent.timezone:
            _require_zone(writer, sent.timezone)
        values |= {name: getattr(sent, name) for name in sent.key}
    writer.insert("settings", _COLUMNS, [list(values.values())])


def _require_zone(writer: Writer, zone: str) -> None:
    try:
        writer.run("select now() at time zone %(zone)s", zone=zone)
    except psycopg.errors.InvalidParameterValue:
        raise InvalidError(f"timezone: PostgreSQL lacks {zone!r}: update its time zones, or choose another") from None
