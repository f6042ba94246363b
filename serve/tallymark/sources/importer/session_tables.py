"""Sessions from a table with a row for each rule result or check.

Such a table repeats itself: a session's cells in each of its rows, and the same rules and checks in most sessions.
So each of those is read once. Whatever is irregular is left to `nest`, which also words the errors.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

import msgspec

from tallymark.errors import InvalidError
from tallymark.sources.importer.documents import encode
from tallymark.sources.importer.entries import Entry
from tallymark.sources.importer.ids import NO_ID
from tallymark.sources.importer.job import Place, RereadError
from tallymark.sources.importer.layout import Layout
from tallymark.sources.importer.nesting import DEPTHS, MAX_ROWS, Fields, merge, rule_result
from tallymark.sources.importer.scratch import scratch_table
from tallymark.storage.records import parse_record
from tallymark.storage.records.sessions import Check, Session

TableRow = tuple[Place, list[str]]
Texts = tuple[str, ...]
# Rows that stand together, and the key of their session.
Run = tuple[str | None, list[TableRow]]

_REMEMBERED = 4096
_RUNS_AT_ONCE = 200
_MAX_CHECKS = 100
_CHECK = msgspec.json.Decoder(Check, strict=False)
_CELLS = itemgetter(1)


def runs(layout: Layout, rows: Iterable[TableRow]) -> Iterator[Run]:
    positions = [position for field in layout.key_fields for position in layout.columns[field].positions]
    key_cells = itemgetter(*positions) if positions else _no_cells
    last: Any = None
    key: str | None = None
    run: list[TableRow] = []
    for row in rows:
        try:
            cells = key_cells(row[1])
        except IndexError:
            cells = None
        if cells != last or key is None:
            if run:
                yield key, run
            last, key, run = cells, layout.key(row[1]), [row]
        elif len(run) <= MAX_ROWS:
            run.append(row)
    if run:
        yield key, run


def unscattered(all_runs: Iterator[Run], if_scattered: Callable[[], None]) -> Iterator[Run]:
    """Stops the reading before it would give a second run of one key."""
    with scratch_table("seen (key text primary key) without rowid") as database:
        while some := list(islice(all_runs, _RUNS_AT_ONCE)):
            keys = [key for key, _ in some if key]
            added = database.execute(
                "insert or ignore into seen select value from json_each(?)", [encode(keys).decode()]
            )
            if added.rowcount < len(keys):
                if_scattered()
                raise RereadError
            yield from some


class _Level:
    """The fields of a session, a check or a rule, and the cells that they are read from."""

    def __init__(self, layout: Layout, depth: int) -> None:
        self._layout = layout.narrowed([name for name in layout.columns if DEPTHS["sessions"].get(name, 0) == depth])
        self.positions = sorted({n for column in self._layout.columns.values() for n in column.positions})

    def fields(self, texts: Texts) -> Fields:
        return self._layout.fields(0, dict(zip(self.positions, texts, strict=True)))


class SessionTable:
    def __init__(self, layout: Layout, width: int) -> None:
        self._width = width
        self._own, self._of_check, self._of_rule = (_Level(layout, depth) for depth in range(3))
        self._own_cells = _picker(self._own.positions)
        self._check_cells = _picker(self._of_check.positions + self._of_rule.positions)
        procedure = layout.columns.get("procedure_id") or layout.columns.get("procedure_name")
        self._procedure = procedure.get if procedure else _no_cells
        self._has_json = not layout.columns.keys().isdisjoint(("checks", "rules"))
        leading = min(self._of_check.positions + self._of_rule.positions, default=0)
        is_session_first = bool(self._of_rule.positions) and max(self._own.positions, default=0) < leading
        self.repeated_cells = leading if is_session_first else 0
        self._check = lru_cache(_REMEMBERED)(self._read_check)
        self._check_fields = lru_cache(_REMEMBERED)(self._of_check.fields)
        self._rule = lru_cache(_REMEMBERED)(self._read_rule)

    def session(self, run: list[TableRow]) -> Entry | None:
        """None unless the rows are regular and right."""
        rows = list(map(_CELLS, run))
        if self._has_json or set(map(len, rows)) != {self._width}:
            return None
        try:
            return self._session(run[0][0], rows)
        except (InvalidError, ValueError):
            return None

    def _session(self, place: Place, rows: list[list[str]]) -> Entry:
        first, *others = [self._own.fields(texts) for texts, _ in groupby(rows, self._own_cells)]
        for fields in others:
            merge(first, fields, place)
        by_procedure: dict[Any, list[list[str]]] = {}
        for procedure, its_rows in groupby(rows, self._procedure):
            by_procedure.setdefault(procedure, []).extend(its_rows)
        read = [self._check(tuple(map(self._check_cells, each))) for each in by_procedure.values()]
        checks = [each for each in read if each]
        if len({check.procedure_id for check, _ in checks}) < len(checks) or len(checks) > _MAX_CHECKS:
            raise ValueError
        first.setdefault("session_id", NO_ID)
        session = parse_record("sessions", encode(first), set())
        assert isinstance(session, Session)
        if checks:
            session.checks, first["checks"] = map(list, zip(*checks, strict=True))
        return Entry(place, session, encode(first))

    def _read_check(self, rows: tuple[Texts, ...]) -> tuple[Check, msgspec.Raw] | None:
        """The check and its JSON. Sessions share both, so neither is changed later."""
        split = len(self._of_check.positions)
        fields: Fields = {}
        for texts, _ in groupby(row[:split] for row in rows):
            merge(fields, self._check_fields(texts), 0)
        rules = [rule for row in rows if (rule := self._rule(row[split:]))]
        if not fields and not rules:
            return None
        if len(rows) > 1 and not rules:
            raise ValueError
        fields.setdefault("procedure_id", fields.get("procedure_name"))
        document = encode(fields | {"rules": rules} if rules else fields)
        if b"\\u0000" in document:
            raise ValueError
        return _CHECK.decode(document), msgspec.Raw(document)

    def _read_rule(self, texts: Texts) -> msgspec.Raw | None:
        fields = self._of_rule.fields(texts)
        return msgspec.Raw(encode(rule_result(fields, 0))) if fields.keys() - {"kind", "required"} else None


def _picker(positions: list[int]) -> Callable[[list[str]], Texts]:
    if len(positions) > 1:
        return itemgetter(*positions)
    return lambda cells: tuple(cells[n] for n in positions)


def _no_cells(_: Any) -> Texts:
    return ()
