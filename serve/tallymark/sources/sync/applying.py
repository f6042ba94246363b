"""Applying a batch of one day's changes to one workspace. A row that has gone is only noted: `erasing` judges it.

A key can be in several places: on two days while its row moves or if the source repeats it, and in two inputs.
At most one of its entries is the stored one. The others wait, and one of them takes its place when that one goes.
"""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from operator import attrgetter

from tallymark.sources.sync.ledger import REMOVED, UNREAD, Entry, is_outranked, put_entries, take_entries
from tallymark.sources.sync.source import Change, Source
from tallymark.storage.records import BadRecordError, Record, parse_record
from tallymark.storage.refreshing.corrections import store_and_correct
from tallymark.storage.store.keys import grouped
from tallymark.storage.store.writer import Writer

_REPEATED = "a later row has the same key, and is stored in its place"


class Batch:
    """`is_edited` says that other SQL read the day last, so a difference may be the edit's and not the table's."""

    def __init__(self, writer: Writer, source: Source, day: date, *, is_edited: bool) -> None:
        writer.is_input = True
        self.writer, self.source, self.model, self.day, self.is_edited = writer, source, source.model, day, is_edited
        self.accepted: list[tuple[Entry, Change, Record]] = []
        # Whether a row went that may have been erased, and whether a missing row came back.
        self.has_loss = self.has_return = False
        # Other days of this input that hold one of the keys, and may have changed too.
        self.days_to_read: set[date] = set()

    def apply(self, changes: Sequence[Change]) -> None:
        self._now, hashes, deleted = self.source.now(), [change.key_hash for change in changes], set()
        self.entries = grouped(take_entries(self.writer, self.model.kind, hashes), attrgetter("key_hash"))
        if self.model.kind == "sessions":
            deleted = set(self.writer.values("deleted_sessions", "key_hash", "and key_hash = any(%(of)b)", of=hashes))
        for change in changes:
            entry = self._entry_of(change)
            if not change.copies:
                self._note_loss(entry)
                continue
            if change.key_hash in deleted:
                entry.key, entry.is_replaced = "", True
            elif not self._needs_no_write(entry, change):
                self._consider(entry, change)
            self.has_return |= entry.is_missing
            entry.digest, entry.is_missing, entry.judge_at = change.digest, False, None
        self._store_accepted()
        put_entries(self.writer, [entry for of_key in self.entries.values() for entry in of_key])

    def _entry_of(self, change: Change) -> Entry:
        """This input's and this day's."""
        of_key, name = self.entries[change.key_hash], self.model.name
        for entry in of_key:
            if (entry.input, entry.day) == (name, self.day):
                return entry
        new = Entry(change.key_hash, name, self.day, self.model.kind, change.key, change.row_time, UNREAD)
        # Other SQL may have read the key, under another name or day. If its record was replaced, that still holds.
        old = next((each for each in of_key if each.is_replaced and self._is_of_other_sql(each)), None)
        if old and change.copies and not self._holder(new):
            new.is_replaced = True
            if old.is_missing:
                of_key.remove(old)
        of_key.append(new)
        return new

    def _is_of_other_sql(self, entry: Entry) -> bool:
        if entry.input != self.model.name:
            return self.is_edited or entry.input.startswith(REMOVED)
        return self.is_edited or entry.digest == UNREAD or entry.day not in self._days_of_this_sql

    @cached_property
    def _days_of_this_sql(self) -> set[date]:
        read = "and input = %(input)s and model_hash = %(hash)s"
        return set(self.writer.values("input_days", "day", read, input=self.model.name, hash=self.model.sql_hash))

    def _needs_no_write(self, entry: Entry, change: Change) -> bool:
        """Only a row that has itself changed takes the place of a record that came another way."""
        is_same = entry.digest == change.digest
        if entry.is_replaced and not self._holder(entry):
            return is_same or self.is_edited or entry.digest == UNREAD
        if is_same:
            return entry.is_stored and entry.is_missing
        return self.is_edited and entry.is_stored and is_outranked(self.writer, entry.kind, entry.key)

    def _note_loss(self, entry: Entry) -> None:
        of_key = self.entries[entry.key_hash]
        others = [each for each in of_key if each is not entry and not each.is_missing]
        if entry.is_stored and others:
            heir = max(others, key=lambda each: (each.input == entry.input, each.day))
            self._hand_over(entry, heir)
            heir.digest = UNREAD
            self.days_to_read.add(heir.day)
        elif entry.is_stored or (entry.is_replaced and not any(each.is_replaced for each in others)):
            entry.is_missing = True
            # A refusal is of a row that is there. This one's must be read again if it comes back.
            if entry.refusal and entry.is_stored:
                entry.digest = UNREAD
            entry.refusal = None
            # The table's own purge may have taken an older row.
            oldest = self.source.oldest_kept
            if not self.is_edited and (not oldest or (entry.row_time and entry.row_time > oldest)):
                entry.judge_at, self.has_loss = self._now, True
        else:
            of_key.remove(entry)

    def _hand_over(self, gone: Entry, heir: Entry) -> None:
        """The record stays as the heir's last good one, whether or not the heir's own row is valid."""
        heir.is_stored, heir.is_replaced, heir.row_time = True, False, gone.row_time
        self.entries[gone.key_hash].remove(gone)

    def _consider(self, entry: Entry, change: Change) -> None:
        """A row that is refused leaves its last good record in place."""
        entry.key, holder = self.source.key_of(change), self._holder(entry)
        if holder and holder.is_missing:
            self._hand_over(holder, entry)
            self.has_return, holder = True, None
        if holder and holder.input != entry.input:
            entry.refusal = f"the input {holder.input} has a row with the same key"
        elif holder and holder.day > entry.day:
            entry.refusal = _REPEATED
            self.days_to_read.add(holder.day)
        elif change.copies > 1 and not self.source.time_field:
            entry.refusal = f"{change.copies:,} rows have this key"
        else:
            several = f"{change.copies:,} rows have this key; only the latest is stored"
            entry.refusal = several if change.copies > 1 else None
            try:
                self.accepted.append((entry, change, parse_record(entry.kind, change.document.encode(), set())))
            except BadRecordError as error:
                entry.refusal = error.cause

    def _store_accepted(self) -> None:
        while self.accepted:
            try:
                with self.writer.connection.transaction():
                    store_and_correct(self.writer, self.model.kind, [record for *_, record in self.accepted])
                break
            except BadRecordError as error:  # It conflicts with what is stored, as a cycle of links does.
                self.accepted.pop(error.position - 1)[0].refusal = error.cause
        for entry, change, _ in self.accepted:
            if holder := self._holder(entry):
                holder.is_stored, holder.refusal = False, _REPEATED
                self.days_to_read.add(holder.day)
            entry.is_stored, entry.is_replaced, entry.row_time = True, False, change.row_time

    def _holder(self, entry: Entry) -> Entry | None:
        return next((each for each in self.entries[entry.key_hash] if each.is_stored and each is not entry), None)
