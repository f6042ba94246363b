"""A file's validated records, one by one."""

from collections.abc import Iterator, Sequence
from typing import Any

from tallymark.sources.importer.entries import Entry, native, validated
from tallymark.sources.importer.fields import ID_FIELDS
from tallymark.sources.importer.ids import NO_ID, row_hash
from tallymark.sources.importer.job import BadRowError, NoRecordError, Options, Place, Report
from tallymark.sources.importer.layout import Layout
from tallymark.sources.importer.nesting import MAX_ROWS, Fields, FlatRow, Gatherer, Places, gathering, nest, trials
from tallymark.sources.importer.rows import Rows, TableRows
from tallymark.sources.importer.session_tables import SessionTable, TableRow, runs, unscattered


class Reader:
    def __init__(self, rows: Rows, options: Options, report: Report) -> None:
        self._rows, self._options, self._kind, self._report = rows, options, options.kind, report
        self._id_field = ID_FIELDS.get(options.kind)
        # Most tables keep a session's rows together, so one is sorted only once it turns out not to.
        self._must_sort = False
        # An id in a column of that name tells a row that comes again, whatever the options.
        has_ids = isinstance(rows, TableRows) and "call_id" in rows.layout.columns.keys() - options.columns.keys()
        self._hashes_rows = options.kind == "model-calls" and not has_ids

    def entries(self) -> Iterator[Entry]:
        """After a RereadError, ask again."""
        with gathering() as gatherer:
            if isinstance(self._rows, TableRows) and self._kind == "sessions" and self._rows.layout.is_flat:
                yield from self._table_sessions(self._rows, gatherer)
            else:
                yield from self._whole_rows(gatherer)
                for group in gatherer.groups(self._report):
                    yield from self._nested(group)
        if not self._report.bad_rows:
            self._rows.check_mapped()

    def _whole_rows(self, gatherer: Gatherer) -> Iterator[Entry]:
        """The rows that are a record each. The others go to the gatherer."""
        for place, row in self._rows:
            if self._rows.may_be_native and (entry := native(self._kind, place, row)):
                yield entry
                continue
            try:
                written = row_hash(place, row) if self._hashes_rows else None
                for n, (layout, cells) in enumerate(self._rows.lay_out(place, row)):
                    yield from self._row(place, layout, cells, gatherer, written and written + n)
            except BadRowError as error:
                self._report.reject(error)
            except NoRecordError as what:
                self._report.tallies[f"rows left out, as {what}"] += 1

    def _row(
        self, place: Place, layout: Layout, cells: Sequence[Any], gatherer: Gatherer, written: int | None
    ) -> list[Entry]:
        key = layout.key(cells) if layout.is_flat else None
        try:
            self._rows.check_fit(place, cells)
            fields = layout.fields(place, cells)
        except BadRowError:
            if key:
                gatherer.add(key, None)
            raise
        if key:
            gatherer.add(key, (place, fields))
            return []
        # A provider's sums have ids of their own kind, and equal ones recur.
        if written and not str(fields.get("call_id")).startswith(NO_ID):
            fields["import_hash"] = written
        return self._nested([(place, fields)]) if layout.is_flat else [self._validated(fields, {"": place})]

    def _table_sessions(self, rows: TableRows, gatherer: Gatherer) -> Iterator[Entry]:
        table = SessionTable(rows.layout, len(rows.table.header))
        all_runs = runs(rows.layout, rows.table.rows(0 if self._must_sort else table.repeated_cells))
        for key, run in all_runs if self._must_sort else unscattered(all_runs, self._sort_from_now_on):
            if key and (self._must_sort or len(run) > MAX_ROWS):
                for row in run:
                    gatherer.add(key, row)
            elif entry := table.session(run):
                yield entry
            else:
                yield from self._irregular(rows, run)
        for run in gatherer.groups(self._report):
            yield from [entry] if (entry := table.session(run)) else self._irregular(rows, run)

    def _sort_from_now_on(self) -> None:
        self._must_sort = True

    def _irregular(self, rows: TableRows, run: list[TableRow]) -> list[Entry]:
        flat_rows = []
        for place, cells in run:
            try:
                rows.check_fit(place, cells)
                flat_rows.append((place, rows.layout.fields(place, cells)))
            except BadRowError as error:
                self._report.reject(error)
        # A bad row spoils its session, which without it could pass where it failed.
        return self._nested(flat_rows) if len(flat_rows) == len(run) else []

    def _nested(self, rows: list[FlatRow]) -> list[Entry]:
        groups = trials(rows) if self._kind == "sessions" else [rows]
        if len(groups) > 1 and self._options.on_collision == "replace":
            self._report.tallies["rows replaced by a later row of their session and procedure"] += len(rows) - len(
                groups[0]
            )
            groups = [
                list({str(row[1].get("procedure_id") or row[1].get("procedure_name")): row for row in rows}.values())
            ]
        try:
            entries = [self._validated(*nest(self._kind, group)) for group in groups]
        except BadRowError as error:
            self._report.reject(error)
            return []
        for trial, entry in enumerate(entries):
            entry.trial = trial
        return entries

    def _validated(self, fields: Fields, places: Places) -> Entry:
        if self._id_field:
            fields.setdefault(self._id_field, NO_ID)
        if started_at := self._options.defaults.get("started_at"):
            fields.setdefault("started_at", started_at)
        return validated(self._kind, fields, places, self._report)
