"""Storing a workspace's settings."""

from collections.abc import Sequence

import psycopg

from tallymark.errors import InvalidError
from tallymark.storage.records.settings import WorkspaceSettings
from tallymark.storage.store.writer import Writer

_COLUMNS = ", ".join(WorkspaceSettings.__struct_fields__)


def store_settings(writer: Writer, settings: Sequence[WorkspaceSettings]) -> None:
    stored = writer.clear("settings", f"returning {_COLUMNS}")
    writer.replaced += stored.rowcount
    values = dict(zip(WorkspaceSettings.__struct_fields__, stored.fetchone() or (None, None), strict=True))
    for sent in settings:
        values |= {name: getattr(sent, name) for name in sent.key}
        try:
            writer.run("select now() at time zone %(zone)s::text", zone=sent.timezone or None)
        except psycopg.errors.InvalidParameterValue:
            reason = f"PostgreSQL lacks {sent.timezone!r}: update its time zones, or choose another"
            raise InvalidError(f"timezone: {reason}") from None
    writer.insert("settings", _COLUMNS, [list(values.values())])
