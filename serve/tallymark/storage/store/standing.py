"""What stands now in a record's place, so that a write can be refused if that is not what its sender saw."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from tallymark.errors import ConflictError
from tallymark.storage.records import Record
from tallymark.storage.store.links import stored_lineages
from tallymark.storage.store.writer import Writer

_OF_PROCEDURE = "workspace = %(workspace)s and procedure_id = %(procedure_id)s"
_LATEST = "order by sequence desc limit 1"
_STANDING = {
    "verdicts": f"""
        select verdict, rule_id, note, reviewer, sequence from tallymark_raw.verdicts
        where {_OF_PROCEDURE} and rule_id = any(%(lineage)s)
            and coalesce(failure_mode, '') = coalesce(%(failure_mode)s, '') {_LATEST}
    """,
    "overrides": f"""
        select correct, note, reviewer, sequence from tallymark_raw.overrides
        where {_OF_PROCEDURE} and session_id = %(session_id)s and rule_id = %(rule_id)s {_LATEST}
    """,
    "audits": f"""
        select passed, note, reviewer, sequence from tallymark_raw.audits
        where {_OF_PROCEDURE} and session_id = %(session_id)s {_LATEST}
    """,
    "patterns": f"""
        select name, theme, rule_id, sequence from tallymark_raw.patterns
        where {_OF_PROCEDURE} and rule_id = any(%(lineage)s) {_LATEST}
    """,
    "rule-links": f"""
        select previous_rule_id from tallymark_raw.accepted_links where {_OF_PROCEDURE} and rule_id = %(rule_id)s
    """,
    "settings": """
        select coalesce(max(timezone), 'UTC') as timezone, max(monthly_budget_usd)::float as monthly_budget_usd
        from tallymark_raw.settings where workspace = %(workspace)s
    """,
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
    found = writer.run(_STANDING[kind], **about)
    names = [column.name for column in found.description or ()]
    values = dict(zip(names, found.fetchone() or [None] * len(names), strict=True))
    return Standing(values, values.pop("sequence", None) or 0)


def require_unchanged(now: Standing, was: Mapping[str, Any], since: int | None) -> None:
    """`since` also catches a save that left the values as they were, with another's name or note."""
    is_later = since is not None and now.revision > since
    if is_later or any(now.values[name] != value for name, value in was.items()):
        raise StaleError(now.values)
