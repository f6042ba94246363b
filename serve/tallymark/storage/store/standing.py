"""Refusing a stale write: one whose sender saw something else than stands now, or that a later one has overtaken."""

import struct
import zlib
from datetime import timedelta
from typing import Any

import msgspec

from tallymark.errors import ConflictError, UnavailableError
from tallymark.storage.records import Record
from tallymark.storage.store.links import Lineages, accepted_links
from tallymark.storage.store.writer import Writer

_LATEST = "and procedure_id = %(procedure_id)s order by sequence desc limit 1"
_OF_LINEAGE, _OF_SESSION = "and rule_id = any(%(lineage)s)", "and session_id = %(session_id)s"
_OF_MODE = "and coalesce(failure_mode, '') = coalesce(%(failure_mode)s, '')"
_OF_RULE = "and procedure_id = %(procedure_id)s and rule_id = %(rule_id)s"
_SETTINGS = "coalesce(max(timezone), 'UTC') as timezone, max(monthly_budget_usd)::float as monthly_budget_usd"
# By kind, the table, the columns and the rest of the select.
_STANDING = {
    "verdicts": ("verdicts", "verdict, rule_id, note, reviewer, sequence", f"{_OF_LINEAGE} {_OF_MODE} {_LATEST}"),
    "overrides": ("overrides", "correct, note, reviewer, sequence", f"{_OF_SESSION} {_OF_RULE} {_LATEST}"),
    "audits": ("audits", "passed, note, reviewer, sequence", f"{_OF_SESSION} {_LATEST}"),
    "patterns": ("patterns", "name, theme, rule_id, sequence", f"{_OF_LINEAGE} {_LATEST}"),
    "rule-links": ("accepted_links", "previous_rule_id", _OF_RULE),
    "settings": ("settings", _SETTINGS, ""),
}
EDITED_KINDS = tuple(_STANDING)
# Every write to a workspace raises it.
REVISION = "select coalesce(max(last_sequence), 0) from tallymark_raw.workspaces where workspace = %s"
# Requests that arrive within this time of each other are concurrent, and either may win.
_CONCURRENT = timedelta(seconds=1)
_REMEMBERED = timedelta(minutes=10)
_REMEMBER = """
    with old as (delete from tallymark_raw.recent_writes where workspace = %(workspace)s and arrived_at < %(oldest)s)
    insert into tallymark_raw.recent_writes values (%(workspace)s, %(arrived_at)s, %(hashes)b)
"""


class StaleError(ConflictError):
    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__("this was changed since it was read, so nothing was stored")
        self.values = values


def standing(writer: Writer, kind: str, record: Record, since: int | None = None) -> dict[str, Any]:
    """Where nothing was ever saved, each value is None. Refuses what was saved after the revision `since`."""
    about = msgspec.to_builtins(record, enc_hook=str)
    if kind in ("verdicts", "patterns"):
        about["lineage"] = Lineages(accepted_links(writer)).rules(about["procedure_id"], about["rule_id"])
    found = writer.select(*_STANDING[kind], **about)
    names = [column.name for column in found.description or ()]
    values = dict(zip(names, found.fetchone() or [None] * len(names), strict=True))
    # This also catches a save that left the values as they were, with another's name or note.
    if (revision := values.pop("sequence", None)) and since is not None and revision > since:
        raise StaleError(values)
    return values


def keep_order(writer: Writer, age_seconds: float = 0) -> None:
    """Call just before the commit. Each process orders only its own writes, so a later one may have come first."""
    if not writer.written:
        return
    hashes = {zlib.crc32(f"{kind} {key}".encode()) for kind, keys in writer.written for key in keys}
    # A time ahead of the clock came with a backup, or before the clock was set back.
    since = "and arrived_at > statement_timestamp() - %(age)s + %(concurrent)s and arrived_at <= statement_timestamp()"
    columns, age = "statement_timestamp() - %(age)s, string_agg(key_hashes, '')", timedelta(seconds=age_seconds)
    [(arrived_at, later)] = writer.select("recent_writes", columns, since, age=age, concurrent=_CONCURRENT)
    if any(each in hashes for (each,) in struct.iter_unpack("!I", later or b"")):
        raise UnavailableError("a later write to the same record overtook this one, so nothing of it was stored")
    remembered = struct.pack(f"!{len(hashes)}I", *hashes)
    writer.run(_REMEMBER, oldest=arrived_at - _REMEMBERED, arrived_at=arrived_at, hashes=remembered)
