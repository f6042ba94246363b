"""A file's validated records, in batches."""

from collections.abc import Generator, Iterable, Iterator

from tallymark.errors import InvalidError
from tallymark.importer.documents import encode
from tallymark.importer.fields import ID_FIELDS
from tallymark.importer.ids import NO_ID, with_ids
from tallymark.importer.job import BadRowError, Options, Report
from tallymark.importer.nesting import Fields, Gatherer, gathering, nest
from tallymark.importer.rows import Rows
from tallymark.importer.source import Source
from tallymark.records import BadRecordError, Record, parse_record

BATCH_RECORDS = 5_000
BATCH_BYTES = 4 * 2**20

Batches = Iterator[list[Record]]
# A record, and the size of its JSON.
Sized = tuple[Record, int]


class RefusedError(InvalidError):
    """The file has bad rows, which its report lists."""


def read_batches(source: Source, options: Options, report: Report) -> Generator[list[Record], None, None]:
    """Unless bad rows are skipped, one ends in RefusedError, and the caller takes back what it was given."""
    if not source.encoding.lower().startswith("utf") and not options.encoding:
        report.note(f"read as {source.encoding}; if that is wrong, give --encoding")
    batches = _batched(_Reader(Rows(source, options, report), options, report).records())
    if id_field := ID_FIELDS.get(options.kind):
        batches = with_ids(id_field, batches)
    for batch in batches:
        if options.skip_bad or not report.bad_rows:
            report.records += len(batch)
            yield batch
        else:
            # Listing further faults is not worth keeping the workspace's other writers waiting.
            break
    if report.bad_rows and not options.skip_bad:
        raise RefusedError("nothing was stored: correct the bad rows, or give --skip-bad")


def _batched(records: Iterable[Sized]) -> Batches:
    batch, size = [], 0
    for record, record_size in records:
        batch.append(record)
        size += record_size
        if len(batch) == BATCH_RECORDS or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Reader:
    def __init__(self, rows: Rows, options: Options, report: Report) -> None:
        self._rows, self._kind, self._report = rows, options.kind, report
        self._id_field = ID_FIELDS.get(options.kind)
        self._may_be_native = not (rows.table or options.columns or options.constants or options.kind == "prices")

    def records(self) -> Iterator[Sized]:
        with gathering() as flat_rows:
            yield from self._whole_rows(flat_rows)
            for group in flat_rows.groups(self._report):
                try:
                    yield self._validated(*nest(self._kind, group))
                except BadRowError as error:
                    self._report.reject(error)
        if not self._report.bad_rows:
            self._rows.check_mapped()

    def _whole_rows(self, flat_rows: Gatherer) -> Iterator[Sized]:
        """The rows that are a record each. The others go to `flat_rows`."""
        table, try_native = self._rows.table, self._may_be_native
        for line, row in self._rows:
            if try_native and (record := self._native(row)):
                yield record, len(row)
                continue
            key = None
            try:
                layout, cells = self._rows.lay_out(line, row)
                # Trying costs time, so it stops while the rows are foreign.
                try_native = self._may_be_native and layout.is_native
                key = layout.key(cells) if layout.is_flat else None
                if table and len(cells) != len(table.header) and (reason := table.misfit(row)):
                    raise BadRowError(line, "", reason)
                fields = layout.fields(line, cells)
                if key:
                    flat_rows.add(key, (line, fields))
                elif layout.is_flat:
                    yield self._validated(*nest(self._kind, [(line, fields)]))
                else:
                    yield self._validated(fields, {"": line})
            except BadRowError as error:
                self._report.reject(error)
                if key:
                    flat_rows.add(key, None)

    def _native(self, text: str) -> Record | None:
        """The record, if the object is one as it stands."""
        unknown: set[str] = set()
        try:
            record = parse_record(self._kind, text.encode(), unknown)
        except BadRecordError:
            return None
        return None if unknown else record

    def _validated(self, fields: Fields, lines: dict[str, int]) -> Sized:
        if self._id_field:
            fields.setdefault(self._id_field, NO_ID)
        try:
            document = encode(fields)
            return parse_record(self._kind, document, self._report.ignored), len(document)
        except UnicodeEncodeError:
            raise BadRowError(lines[""], "", "holds half of a surrogate pair, which is not text") from None
        except BadRecordError as error:
            path = max((path for path in lines if error.field.startswith(path)), key=len)
            field = error.field.removeprefix(path).removeprefix(".")
            raise BadRowError(lines[path], field, error.reason) from None
