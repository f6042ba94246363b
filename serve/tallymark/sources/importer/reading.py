"""A file's validated records, one by one. The flat rows of a record are gathered wherever they stand."""

import pickle
from collections.abc import Container, Iterator, Sequence
from itertools import chain, groupby, islice, starmap, tee
from operator import itemgetter
from typing import Any

from tallymark.sources.importer.columns import ID_FIELDS
from tallymark.sources.importer.documents import encode
from tallymark.sources.importer.entries import NO_ID, Entry, native
from tallymark.sources.importer.job import (
    USE_CASE_ID,
    AmbiguousError,
    BadRowError,
    Fields,
    NoRecordError,
    Options,
    Place,
    Report,
    RereadError,
    located,
)
from tallymark.sources.importer.layout import Levels
from tallymark.sources.importer.nesting import Places, nest, procedure_of, trials
from tallymark.sources.importer.rows import Rows
from tallymark.sources.importer.scratch import scratch_table
from tallymark.storage.records import BadRecordError, parse_record

# A flat row's place, its cells, the names that its layout is for, and its hash unless its cells are as written.
FlatRow = tuple[Place, Sequence[Any], tuple[str, ...], int | None]

MAX_ROWS = 50_000
_ROW_ERRORS = (BadRowError, AmbiguousError, ValueError, RecursionError)
_REASONS: dict[type, str] = {RecursionError: "nested too deeply", UnicodeEncodeError: "holds half of a surrogate pair"}
_TABLES = "keys (key text primary key); create table rows (key text, row blob)"
_IN_ORDER = "select key, row from rows join keys using (key) order by keys.rowid, rows.rowid"


class Reader:
    def __init__(self, rows: Rows, options: Options, report: Report) -> None:
        self._rows, self._options, self._kind, self._report = rows, options, options.kind, report
        # Most files keep a record's rows together, so one is sorted only once it turns out not to.
        self._must_sort = False

    def entries(self) -> Iterator[Entry]:
        """After a RereadError, ask again."""
        self._rows.layout.cache_clear()
        with scratch_table(_TABLES) as database:
            for key, run in groupby(self._keyed_rows(), itemgetter(0)):
                if key is None:
                    for _, row in run:
                        yield from [row] if isinstance(row, Entry) else self._record([row])
                    continue
                is_new = database.execute("insert or ignore into keys values (?)", [key]).rowcount
                if self._must_sort:
                    database.executemany("insert into rows values (?, ?)", ((key, pickle.dumps(row)) for _, row in run))
                elif is_new:
                    yield from self._record([row for _, row in islice(run, MAX_ROWS + 1)])
                else:
                    self._must_sort = True
                    raise RereadError
            for _, run in groupby(database.execute(_IN_ORDER), itemgetter(0)):
                yield from self._record([pickle.loads(row) for _, row in islice(run, MAX_ROWS + 1)])
        self._rows.check_totals()
        if not self._report.bad_rows:
            self._rows.check_mapped()

    def _keyed_rows(self) -> Iterator[tuple[str | None, Any]]:
        """Each flat row with its record's key, if it has one; or the entry of a row that is a whole record.

        A row that has been rejected is None.
        """
        rows = self._rows
        if rows.plain and (layout := rows.layout(())).is_flat:
            # A row that is too short may still tell its record.
            blanks, (these, same) = [""] * len(rows.plain.header), tee(rows)
            keys = layout.keys(cells if len(cells) >= len(blanks) else cells + blanks for _, cells in these)
            return zip(keys, ((place, cells, (), None) for place, cells in same), strict=True)
        return chain.from_iterable(starmap(self._keyed, rows))

    def _keyed(self, place: Place, row: Any) -> list[tuple[str | None, Any]]:
        rows, found = self._rows, list[tuple[str | None, Any]]()
        if rows.may_be_native and (entry := native(self._kind, place, row)):
            return [(None, entry)]
        try:
            for names, cells in rows.flat_rows(row):
                if (layout := rows.layout(names)).is_flat:
                    written = rows.row_hash(place, row) if self._is_known_by_rows(layout.columns) else None
                    found.append((next(layout.keys([cells])), (place, cells, names, written)))
                    continue
                fields = layout.fields(cells)
                # A provider's sums have ids of their own kind, and equal ones recur.
                is_call = self._kind == "model-calls" and not str(fields.get("call_id")).startswith(NO_ID)
                if is_call and (written := rows.row_hash(place, row)):
                    fields["import_hash"] = written + len(found)
                elif self._is_known_by_rows(fields) and (written := rows.row_hash(place, row)):
                    fields["import_hashes"] = [written]
                found.append((None, self._validated(place, fields)))
        except NoRecordError as what:
            self._report.tallies[f"rows left out, as {what}"] += 1
        except _ROW_ERRORS as error:
            self._reject(place, error)
            found += [(key, None) for key in rows.keys_of_misfit(row) if key]
        return found

    def _reject(self, place: Place, error: Exception) -> None:
        if isinstance(error, AmbiguousError):
            raise AmbiguousError(located(place, str(error))) from None
        reason = _REASONS.get(type(error), str(error))
        self._report.reject(error if isinstance(error, BadRowError) else BadRowError(place, "", reason))

    def _levels(self, flat_rows: list[FlatRow]) -> list[Levels]:
        """Of the good rows. Those with one layout are read at once, unless one of them is bad."""
        places, cells, names, _ = zip(*flat_rows, strict=True)
        try:
            if self._rows.plain:
                self._rows.plain.check_fit(cells)
            if len(set(names)) == 1:
                return self._rows.layout(names[0]).levels(places, cells)
        except _ROW_ERRORS as error:
            if len(flat_rows) == 1:
                self._reject(places[0], error)
                return []
        return [each for row in flat_rows for each in self._levels([row])]

    def _record(self, flat_rows: list[FlatRow]) -> list[Entry]:
        """Several, if the rows are trials that share an id."""
        rows = self._levels(flat_rows) if all(flat_rows) else []
        # A bad row spoils its record, which without it could pass where it failed.
        if len(rows) < len(flat_rows):
            return []
        groups = trials(rows) if self._kind == "sessions" else [rows]
        if len(groups) > 1 and self._options.on_collision == "replace":
            groups = [list({procedure_of(row[2]): row for row in rows}.values())]
            replaced = len(rows) - len(groups[0])
            self._report.tallies["rows replaced by a later row of their session and procedure"] += replaced
        try:
            if len(rows) > MAX_ROWS:
                raise ValueError(f"one record has more than {MAX_ROWS:,} rows")
            nested = [(each[0][0], *nest(self._kind, each)) for each in groups]
            if self._is_known_by_rows(first := nested[0][1]):
                hashes = (known or self._rows.row_hash(place, cells) for place, cells, _, known in flat_rows)
                first["import_hashes"] = list(filter(None, hashes))
            return [self._validated(*each, trial) for trial, each in enumerate(nested)]
        except _ROW_ERRORS as error:
            self._reject(rows[0][0], error)
            return []

    def _is_known_by_rows(self, fields: Container[str]) -> bool:
        """Whether this is a session that other options would give another id."""
        is_unsettled = "session_id" not in fields or "session_id" in self._options.columns
        return self._kind == "sessions" and is_unsettled and not self._options.is_run

    def _validated(self, place: Place, fields: Fields, places: Places = (), trial: int = 0) -> Entry:
        if id_field := ID_FIELDS.get(self._kind):
            fields.setdefault(id_field, NO_ID)
        if started_at := self._options.defaults.get("started_at"):
            fields.setdefault("started_at", started_at)
        unknown: set[str] = set()
        try:
            record = parse_record(self._kind, document := encode(fields), unknown)
        except BadRecordError as error:
            *_, (path, place) = [("", place), *(each for each in places if error.field.startswith(each[0]))]
            hint = f"; {USE_CASE_ID}" if self._kind == "sessions" and error.reason.endswith("appears twice") else ""
            raise BadRowError(place, error.field.removeprefix(path).removeprefix("."), error.reason + hint) from None
        if unknown:
            # They may be a transcript, which is not sent anywhere.
            self._report.not_read(unknown)
            document = encode(record)
        return Entry(place, record, document, trial)
