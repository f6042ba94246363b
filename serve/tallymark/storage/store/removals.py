"""Remembering what was deleted or pruned, so that no input brings it back."""

from datetime import date

from tallymark.storage.store.ownership import hashes_of_ids, keys_of_inputs, take_keys
from tallymark.storage.store.writer import Writer

LEDGER_TABLES = ("input_rows", "input_days")


def note_deleted_session(writer: Writer, session_id: str) -> None:
    """Only a hash of its id is kept."""
    [key_hash] = hashes_of_ids(writer, [session_id])
    writer.run(
        "insert into tallymark_raw.deleted_sessions values (%(workspace)s, %(key_hash)s) on conflict do nothing",
        key_hash=key_hash,
    )
    _forget_keys(writer, "sessions", [key_hash])
    for kind in ("overrides", "audits"):
        _forget_keys(writer, kind, [each for each, _ in keys_of_inputs(writer, kind, [session_id])])


def _forget_keys(writer: Writer, kind: str, key_hashes: list[int]) -> None:
    take_keys(writer, kind, key_hashes)
    writer.run(
        "update tallymark_raw.input_rows set key = '', refusal = null"
        " where workspace = %(workspace)s and key_hash = any(%(hashes)s::bigint[]) and kind = %(kind)s",
        hashes=key_hashes,
        kind=kind,
    )


def deleted_sessions(writer: Writer, key_hashes: list[int]) -> set[int]:
    found = writer.run(
        "select key_hash from tallymark_raw.deleted_sessions"
        " where workspace = %(workspace)s and key_hash = any(%(keys)s::bigint[])",
        keys=key_hashes,
    )
    return {key_hash for (key_hash,) in found}


def note_removal(writer: Writer, before: date = date.max) -> None:
    """Everything before a UTC day is going. What has yet to happen is not, whatever the day."""
    writer.run(
        "insert into tallymark_raw.removals as noted values (%(workspace)s, least(%(before)s::timestamptz, now()))"
        " on conflict (workspace) do update"
        " set removed_before = greatest(noted.removed_before, excluded.removed_before)",
        before=before,
    )
    for table in LEDGER_TABLES:
        writer.run(
            f"delete from tallymark_raw.{table}"
            " where workspace = %(workspace)s and day > '1970-01-01' and day < %(before)s",
            before=before,
        )


def note_deleted_workspace(writer: Writer) -> None:
    """A row without a time cannot be told from a newer one but by its hashes, so those are kept."""
    note_removal(writer)
    writer.run(
        "update tallymark_raw.input_rows set key = '', row_time = null, refusal = null, judge_at = null,"
        " is_stored = false, is_replaced = true, is_missing = true where workspace = %(workspace)s"
    )
    writer.run(
        "update tallymark_raw.input_days set keys = 0, kept_keys = 0, checksum = 0 where workspace = %(workspace)s"
    )


def has_had_input(writer: Writer) -> bool:
    """Without one, nothing could bring a deleted workspace back, and so not even its name need be kept."""
    searches = ("inputs", "input_days where workspace = %(workspace)s")
    return any(writer.run(f"select from tallymark_raw.{search} limit 1").rowcount for search in searches)
