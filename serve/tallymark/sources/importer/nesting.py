"""Making sessions, releases and prices of their flat rows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from tallymark.sources.importer.job import USE_CASE_ID, BadRowError, Fields, Place
from tallymark.sources.importer.layout import Levels
from tallymark.storage.records.fields import parse_instant
from tallymark.storage.records.spend import Tier

# Paths in a record, each with the place in the file that it came from.
Places = Iterable[tuple[str, Place]]

_PARTS = {"sessions": "checks", "releases": "procedures"}
# Rows may each carry their own time.
_SPANS = {"started_at": min, "ended_at": max}


def procedure_of(part: Fields) -> str:
    return str(part.get("procedure_id") or part.get("procedure_name") or "")


def trials(rows: list[Levels]) -> list[list[Levels]]:
    """Where a row is a whole check, a procedure that comes again under one id begins another session."""
    if len(rows) == 1 or any(rule for *_, rule in rows):
        return [rows]
    seen: Counter[str] = Counter()
    sessions: list[list[Levels]] = [[]]
    for row in rows:
        if procedure := procedure_of(row[2]):
            seen[procedure] += 1
        if seen[procedure] > len(sessions):
            sessions.append([])
        sessions[seen[procedure] - 1].append(row)
    return sessions


def nest(kind: str, rows: list[Levels]) -> tuple[Fields, Places]:
    if kind == "prices":
        return _price(rows)
    last_own, last_part = rows[0][1], None
    record = dict(last_own)
    parts: dict[str, tuple[Place, Fields, list[Levels]]] = {}
    for row in rows:
        line, own, of_part, rule = row
        if own is not last_own:
            _merge(record, last_own := own, line)
        if of_part is not last_part and (of_part or rule):
            if not (procedure := procedure_of(of_part)):
                raise BadRowError(line, "procedure_id", "is required: use --map, or --set procedure_id=NAME")
            _, part, rule_rows = parts.setdefault(procedure, (line, {}, []))
            _merge(part, last_part := of_part, line)
        if rule:
            rule_rows.append(row)
    for line, part, rule_rows in parts.values():
        part.setdefault("procedure_id", part.get("procedure_name"))
        _extend(part, "rules", [row[3] for row in rule_rows], line)
    _extend(record, _PARTS[kind], [part for _, part, _ in parts.values()], rows[0][0])

    def places() -> Iterator[tuple[str, Place]]:
        for n, (line, _, rule_rows) in enumerate(parts.values()):
            yield f"{_PARTS[kind]}[{n}]", line
            yield from ((f"{_PARTS[kind]}[{n}].rules[{m}]", row[0]) for m, row in enumerate(rule_rows))

    return record, places()


def _merge(known: Fields, more: Fields, line: Place) -> None:
    for name, value in more.items():
        earlier = known.setdefault(name, value)
        if earlier == value or str(earlier) == str(value):
            continue
        if name == "attributes" and isinstance(earlier, dict) and isinstance(value, dict):
            known[name] = earlier = earlier.copy()
            _merge(earlier, value, line)
            continue
        if name not in _SPANS:
            hint = f"; {USE_CASE_ID}" if "session_id" in known else ""
            reason = f"{value!r:.80} differs from {earlier!r:.80} in an earlier row of its record{hint}"
            raise BadRowError(line, name, reason)
        try:
            known[name] = _SPANS[name](earlier, value, key=parse_instant)
        except ValueError as error:
            raise BadRowError(line, name, str(error)) from None


def _extend(fields: Fields, name: str, items: list[Any], line: Place) -> None:
    """A cell may hold some of them as JSON."""
    if items and not isinstance(fields.setdefault(name, []), list):
        raise BadRowError(line, name, "expected a JSON array")
    if items:
        fields[name] = fields[name] + items


def _price(rows: list[Levels]) -> tuple[Fields, Places]:
    """A row with `above` is a tier. Of the other rows the last is the price, as it would be over HTTP."""
    tiers = [(line, own) for line, own, *_ in rows if own.get("above")]
    if not (bases := [(line, own) for line, own, *_ in rows if not own.get("above")]):
        raise BadRowError(rows[0][0], "above", "a tier needs a row for the same model and date with no `above`")
    line, price = bases[-1][0], {name: value for name, value in bases[-1][1].items() if name != "above"}
    price.setdefault("tiers", [])
    _extend(price, "tiers", [{name: own.get(name) for name in Tier.__struct_fields__} for _, own in tiers], line)
    return price, [("", line), *((f"tiers[{n}]", line) for n, (line, _) in enumerate(tiers))]
