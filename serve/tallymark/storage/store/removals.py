"""Remembering what was deleted or pruned, so that no input brings it back."""

from datetime import date

from tallymark.storage.store.ownership import OF_KEYS, hashes_of_ids, keys_of_inputs, take_keys
from tallymark.storage.store.writer import Writer

LEDGER_TABLES = ("input_rows", "input_days")
# Leaves only the hashes of a row of `input_rows`. The source's row is then not stored again until it changes.
FORGOTTEN = (
    "key = '', row_time = null, refusal = null, judge_at = null, is_stored = false, is_replaced = true,"
    " is_missing = true"
)


def note_deleted_session(writer: Writer, session_id: str) -> None:
    """Only a hash of its id is kept."""
    hashes = {"sessions": hashes_of_ids(writer, [session_id])}
    writer.insert_missing("deleted_sessions", "key_hash", [hashes["sessions"]])
    for kind in ("overrides", "audits"):
        hashes[kind] = [key_hash for key_hash, _ in keys_of_inputs(writer, kind, [session_id])]
    for kind, of_kind in hashes.items():
        take_keys(writer, kind, of_kind)
        writer.update("input_rows", "key = '', refusal = null", OF_KEYS, hashes=of_kind, kind=kind)


def note_removal(writer: Writer, before: date = date.max) -> None:
    """Everything before a UTC day is going. What has yet to happen is not, whatever the day."""
    writer.run(
        "insert into tallymark_raw.removals as noted values (%(workspace)s, least(%(before)s::timestamptz, now()))"
        " on conflict (workspace) do update"
        " set removed_before = greatest(noted.removed_before, excluded.removed_before)",
        before=before,
    )
    for table in LEDGER_TABLES:
        writer.clear(table, "and day > '1970-01-01' and day < %(before)s", before=before)


def note_deleted_workspace(writer: Writer) -> None:
    """A row without a time cannot be told from a newer one but by its hashes, so those are kept."""
    # Without an input, nothing could bring the workspace back, and so not even its name need be kept.
    if writer.run("select from tallymark_raw.inputs").rowcount or any(map(writer.has, LEDGER_TABLES)):
        note_removal(writer)
        writer.update("input_rows", FORGOTTEN)
        writer.update("input_days", "keys = 0, kept_keys = 0, checksum = 0")
