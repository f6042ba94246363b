"""Applying a batch of one day's changes to one workspace.

A key can be in several places: on two days while its row moves or if the source repeats it, and in two inputs.
At most one of its entries is the stored one. The others wait, and are read again when that one goes.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from tallymark.records import BadRecordError, Record, parse_record
from tallymark.refreshing.corrections import store_and_correct
from tallymark.store.removals import deleted_sessions
from tallymark.store.writer import Writer
from tallymark.sync.kinds import INPUT_KINDS
from tallymark.sync.ledger import Entry, put_entries, take_entries
from tallymark.sync.source import Change, Input

_REPEATED = "a later row has the same key, and is stored in its place"


@dataclass
class Applied:
    # Of records: stored, deleted, and kept though the source purged their rows.
    counts: Counter[str] = field(default_factory=Counter)
    # Other days of this input that hold one of the keys, and may have changed too.
    days_to_read: set[date] = field(default_factory=set)


def apply_changes(writer: Writer, model: Input, day: date, changes: Sequence[Change]) -> Applied:
    return _Batch(writer, model, day).apply(changes)


class _Batch:
    def __init__(self, writer: Writer, model: Input, day: date) -> None:
        self.writer, self.model, self.day = writer, model, day
        self.applied = Applied()
        self.entries: dict[int, list[Entry]] = defaultdict(list)
        self.accepted: list[tuple[Entry, Record]] = []
        self.removed_keys: list[str] = []

    def apply(self, changes: Sequence[Change]) -> Applied:
        key_hashes = [change.key_hash for change in changes]
        for entry in take_entries(self.writer, self.model.kind, key_hashes):
            self.entries[entry.key_hash].append(entry)
        deleted = deleted_sessions(self.writer, key_hashes) if self.model.kind == "sessions" else ()
        for change in changes:
            entry = self._entry_of(change)
            if not change.copies:
                self._let_go(entry, change)
            elif change.key_hash in deleted:
                entry.key = ""
            else:
                self._consider(entry, change)
        if self.removed_keys:
            INPUT_KINDS[self.model.kind].remove(self.writer, self.removed_keys)
        self._store_accepted()
        put_entries(self.writer, [entry for of_key in self.entries.values() for entry in of_key])
        self.applied.counts.update(stored=len(self.accepted), deleted=len(self.removed_keys))
        return self.applied

    def _entry_of(self, change: Change) -> Entry:
        """This input's and this day's, as the row now is."""
        of_key, name = self.entries[change.key_hash], self.model.name
        entry = Entry(change.key_hash, name, self.day, self.model.kind, change.key, change.row_time, change.digest)
        for earlier in [each for each in of_key if (each.input, each.day) == (name, self.day)]:
            entry.is_stored = earlier.is_stored
            of_key.remove(earlier)
        of_key.append(entry)
        return entry

    def _let_go(self, entry: Entry, change: Change) -> None:
        of_key = self.entries[entry.key_hash]
        if not entry.is_stored:
            of_key.remove(entry)
        elif change.is_purged and len(of_key) == 1:
            entry.is_purged = True
            self.applied.counts["kept"] += 1
        else:
            self.removed_keys.append(entry.key)
            # Without their entries the days of those that waited differ, and so are read again.
            self.applied.days_to_read.update(each.day for each in of_key if each is not entry)
            of_key.clear()

    def _consider(self, entry: Entry, change: Change) -> None:
        """A row that is refused leaves its last good record in place."""
        holder = self._holder(entry)
        if holder and holder.input != entry.input:
            entry.refusal = f"the input {holder.input} has a row with the same key"
        elif holder and holder.day > entry.day and not holder.is_purged:
            entry.refusal = _REPEATED
            self.applied.days_to_read.add(holder.day)
        elif change.copies > 1 and not INPUT_KINDS[entry.kind].time_field:
            entry.refusal = f"{change.copies:,} rows have this key"
        else:
            try:
                self.accepted.append((entry, parse_record(entry.kind, (change.document or "").encode(), set())))
            except BadRecordError as error:
                entry.refusal = _reason(error)
            else:
                entry.refusal = (
                    f"{change.copies:,} rows have this key; only the latest is stored" if change.copies > 1 else None
                )

    def _store_accepted(self) -> None:
        while self.accepted:
            try:
                with self.writer.connection.transaction():
                    store_and_correct(self.writer, self.model.kind, [record for _, record in self.accepted])
                break
            except BadRecordError as error:  # It conflicts with what is stored, as a cycle of links does.
                entry, _ = self.accepted.pop(error.position - 1)
                entry.refusal = _reason(error)
        for entry, _ in self.accepted:
            if (holder := self._holder(entry)) and holder.is_purged:
                self.entries[entry.key_hash].remove(holder)
            elif holder:
                holder.is_stored, holder.refusal = False, _REPEATED
                self.applied.days_to_read.add(holder.day)
            entry.is_stored = True

    def _holder(self, entry: Entry) -> Entry | None:
        return next((each for each in self.entries[entry.key_hash] if each.is_stored and each is not entry), None)


def _reason(error: BadRecordError) -> str:
    return ": ".join(filter(None, [error.field, error.reason]))
