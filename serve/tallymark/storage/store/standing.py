"""What stands now in a record's place, so that a write can be refused if that is not what its sender saw."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from tallymark.errors import ConflictError
from tallymark.storage.records import Record
from tallymark.storage.store.links import stored_lineages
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


class Standing(NamedTuple):
    values: dict[str, Any]
    # The workspace's revision when they were saved, for the kinds that keep it.
    revision: int


class StaleError(ConflictError):
    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__("this was changed since it was read, so nothing was stored")
        self.values = values


def standing(writer: Writer, kind: str, record: Record) -> Standing:
    """Where nothing was ever saved, each value is None."""
    about = msgspec.to_builtins(record, enc_hook=str)
    if kind in ("verdicts", "patterns"):
        about["lineage"] = stored_lineages(writer).rules(about["procedure_id"], about["rule_id"])
    found = writer.select(*_STANDING[kind], **about)
    names = [column.name for column in found.description or ()]
    values = dict(zip(names, found.fetchone() or [None] * len(names), strict=True))
    return Standing(values, values.pop("sequence", None) or 0)


def require_unchanged(now: Standing, was: Mapping[str, Any], since: int | None) -> None:
    """`since` also catches a save that left the values as they were, with another's name or note."""
    is_later = since is not None and now.revision > since
    if is_later or any(now.values[name] != value for name, value in was.items()):
        raise StaleError(now.values)
