"""Gathering flat rows, wherever they stand in the file, into sessions, releases and prices."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any

from tallymark.sources.importer.job import USE_CASE_ID, BadRowError, Place, Report
from tallymark.sources.importer.scratch import scratch_table
from tallymark.sources.importer.words import rule_status
from tallymark.storage.records.fields import parse_instant
from tallymark.storage.records.reviews import PublishedProcedure, PublishedRule
from tallymark.storage.records.sessions import Check, Evidence, RuleResult
from tallymark.storage.records.spend import Tier

Fields = dict[str, Any]
FlatRow = tuple[Place, Fields]
# The place in the file that each path in a record came from.
Places = dict[str, Place]

KEYS = {"sessions": ("session_id",), "releases": ("release",), "prices": ("model", "effective_from", "service_tier")}
MAX_ROWS = 50_000
_RUN_ROWS = 100
_RULE_RESULT = ("rule_status", *(name for name in RuleResult.__struct_fields__ if name != "status"))
_PARTS = {"sessions": "checks", "releases": "procedures"}
# How far down a field belongs: 1 in a check or a procedure, 2 in one of its rules.
DEPTHS = {
    "sessions": dict.fromkeys(Check.__struct_fields__, 1) | dict.fromkeys(_RULE_RESULT + Evidence.__struct_fields__, 2),
    "releases": dict.fromkeys(PublishedProcedure.__struct_fields__, 1)
    | dict.fromkeys(PublishedRule.__struct_fields__, 2),
}
# Rows may each carry their own time.
_SPANS = {"started_at": min, "ended_at": max}
_IN_ORDER = "select key, row from rows order by (select min(rowid) from rows as peers where key = rows.key), rowid"


def is_flat(kind: str, fields: Iterable[str]) -> bool:
    """Whether a row with these fields may be just a piece of a record."""
    return kind == "prices" or not DEPTHS.get(kind, {}).keys().isdisjoint(fields)


class Gatherer:
    """Rows of one key that stand together, as most do, are stored as one run."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._key = ""
        self._run: list[tuple[Place, Any] | None] = []

    def add(self, key: str, row: tuple[Place, Any] | None) -> None:
        """None stands for a bad row. It spoils its record, which without it could pass where it failed."""
        if key != self._key or len(self._run) == _RUN_ROWS:
            self._write()
            self._key = key
        self._run.append(row)

    def _write(self) -> None:
        if self._run:
            self._database.execute("insert into rows values (?, ?)", (self._key, pickle.dumps(self._run)))
        self._run = []

    def groups(self, report: Report) -> Iterator[list[tuple[Place, Any]]]:
        """The rows of each key, in the order that keys first appear."""
        self._write()
        self._database.execute("create index by_key on rows (key)")
        for _, runs in groupby(self._database.execute(_IN_ORDER), itemgetter(0)):
            group = list(islice(chain.from_iterable(pickle.loads(run) for _, run in runs), MAX_ROWS + 1))
            if all(group) and len(group) > MAX_ROWS:
                report.reject(BadRowError(group[0][0], "", f"one record has more than {MAX_ROWS:,} rows"))
            elif all(group):
                yield group


@contextmanager
def gathering() -> Iterator[Gatherer]:
    with scratch_table("rows (key text, row blob)") as database:
        yield Gatherer(database)


def trials(rows: list[FlatRow]) -> list[list[FlatRow]]:
    """Where a row is a whole check, a procedure that comes again under one id begins another session."""
    if len(rows) == 1 or any("rule_status" in fields for _, fields in rows):
        return [rows]
    seen: Counter[str] = Counter()
    sessions: list[list[FlatRow]] = [[]]
    for row in rows:
        if procedure := str(row[1].get("procedure_id") or row[1].get("procedure_name") or ""):
            seen[procedure] += 1
        if seen[procedure] > len(sessions):
            sessions.append([])
        sessions[seen[procedure] - 1].append(row)
    return sessions


def nest(kind: str, rows: list[FlatRow]) -> tuple[Fields, Places]:
    """The record, and the line that each path in it came from."""
    if kind == "prices":
        return _price(rows)
    parts_name, depths = _PARTS[kind], DEPTHS[kind]
    record: Fields = {}
    parts: dict[str, tuple[str, Fields]] = {}
    lines: Places = {"": rows[0][0]}
    for line, fields in rows:
        levels: list[Fields] = [{}, {}, {}]
        for name, value in fields.items():
            levels[depths.get(name, 0)][name] = value
        own, of_part, rule = levels
        if not own.items() <= record.items():
            merge(record, own, line)
        if not of_part and not rule:
            continue
        if not (procedure := of_part.get("procedure_id") or of_part.get("procedure_name")):
            raise BadRowError(line, "procedure_id", "is required: use --map, or --set procedure_id=NAME")
        if str(procedure) not in parts:
            parts[str(procedure)] = f"{parts_name}[{len(parts)}]", {"procedure_id": procedure}
        path, part = parts[str(procedure)]
        lines.setdefault(path, line)
        if not of_part.items() <= part.items():
            merge(part, of_part, line)
        if rule.keys() - {"kind", "required"}:
            rules = _list_in(part, "rules", line)
            lines[f"{path}.rules[{len(rules)}]"] = line
            rules.append(rule_result(rule, line) if kind == "sessions" else rule)
    if parts:
        _list_in(record, parts_name, rows[0][0]).extend(part for _, part in parts.values())
    return record, lines


def merge(known: Fields, more: Fields, line: Place) -> None:
    for name, value in more.items():
        earlier = known.setdefault(name, value)
        if earlier == value or str(earlier) == str(value):
            continue
        if name == "attributes" and isinstance(earlier, dict) and isinstance(value, dict):
            known[name] = earlier = earlier.copy()
            merge(earlier, value, line)
            continue
        if name not in _SPANS:
            hint = f"; {USE_CASE_ID}" if "session_id" in known else ""
            reason = f"{value!r:.80} differs from {earlier!r:.80} in an earlier row of its record{hint}"
            raise BadRowError(line, name, reason)
        try:
            known[name] = _SPANS[name](earlier, value, key=parse_instant)
        except ValueError as error:
            raise BadRowError(line, name, str(error)) from None


def _list_in(fields: Fields, name: str, line: Place) -> list[Any]:
    if not isinstance(found := fields.setdefault(name, []), list):
        raise BadRowError(line, name, "expected a JSON array")
    return found


def rule_result(rule: Fields, line: Place) -> Fields:
    if word := rule.pop("rule_status", None):
        try:
            rule["status"] = rule_status(word, rule.get("kind"))
        except ValueError as error:
            raise BadRowError(line, "status", f"{word!r:.80}: {error}") from None
    if not rule.keys().isdisjoint(Evidence.__struct_fields__):
        evidence = {name: rule.pop(name) for name in Evidence.__struct_fields__ if name in rule}
        _list_in(rule, "evidence", line).append(evidence)
    return rule


def _price(rows: list[FlatRow]) -> tuple[Fields, Places]:
    """A row with `above` is a tier. Of the other rows the last is the price, as it would be over HTTP."""
    bases = [row for row in rows if not row[1].get("above")]
    if not bases:
        raise BadRowError(rows[0][0], "above", "a tier needs a row for the same model and date with no `above`")
    first_line, price = bases[-1]
    price.pop("above", None)
    tiers = _list_in(price, "tiers", first_line)
    lines: Places = {"": first_line}
    for line, fields in rows:
        if fields.get("above"):
            lines[f"tiers[{len(tiers)}]"] = line
            tiers.append({name: fields.get(name) for name in Tier.__struct_fields__})
    return price, lines
