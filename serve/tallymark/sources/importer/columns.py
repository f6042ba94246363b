"""Which column gives which field."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from tallymark.errors import InvalidError
from tallymark.sources.importer.fields import field_types, fold, keyed_field, names_of
from tallymark.sources.importer.job import Options, Report
from tallymark.sources.importer.nesting import DEPTHS
from tallymark.sources.importer.paths import terms
from tallymark.storage.records import KINDS

Positions = tuple[int, ...]

_RESULTS = {"result", "score", "status", "rule_status", "rules"}
_OF_A_RULE = {field for field, depth in DEPTHS["sessions"].items() if depth == 2}
# Folded. In a log of live sessions these could mean anything.
_CASES_OF_A_RUN = ["case", "testcaseid", "testid", "taskid", "testcase", "id"]


class Column(NamedTuple):
    """Where a field is in a row. If `is_sum`, `get` gives several cells, which are added."""

    positions: Positions
    get: Callable[[Any], Any]
    is_sum: bool = False


def check_options(options: Options) -> None:
    if options.kind not in KINDS:
        raise InvalidError(f"{options.kind!r} is not a record kind: choose from {', '.join(KINDS)}")
    fields = field_types(options.kind)
    for field in (*options.columns, *options.constants):
        if field not in fields and not keyed_field(options.kind, field):
            raise InvalidError(f"{field!r} is not a field of {options.kind}: choose from {', '.join(fields)}")


def known_names(options: Options) -> set[str]:
    names = {name for field in field_types(options.kind) for name in names_of(options.kind, field)}
    mapped = {fold(name) for text in options.columns.values() for name in (text, *terms(text))}
    return (names | mapped) - {""}


def find_columns(header: Sequence[str], text: str) -> Positions | None:
    """The column that `--map` names, or those of `a + b`. None if the table lacks one."""
    folded = [fold(column) for column in header]
    for names in ([text], terms(text)):
        if all(fold(name) in folded for name in names):
            return tuple(
                _only(header, name, header) if name in header else _only(folded, fold(name), header) for name in names
            )
    return None


def match_columns(
    options: Options, columns: Sequence[str], mapped: Mapping[str, Positions], report: Report
) -> dict[str, Column]:
    """Each field's column in a row that has these. `mapped` is where the fields of `--map` are."""
    kind, given = options.kind, {*options.columns, *options.constants}
    ignored = {fold(name) for name in options.ignore}
    # A column that is copied to an attribute still gives its own field.
    taken = {n for field, positions in mapped.items() if not keyed_field(kind, field) for n in positions}
    free = ["" if n in taken or fold(column) in ignored else fold(column) for n, column in enumerate(columns)]
    chosen = {column: n for n, column in enumerate(columns) if free[n] and keyed_field(kind, column)}
    for field in field_types(kind):
        names = names_of(kind, field) + (_CASES_OF_A_RUN if options.is_run and field == "case_id" else [])
        if field not in given and (name := next((name for name in names if name in free), None)):
            chosen[field] = _only(free, name, columns)
    if kind == "sessions" and not {*chosen, *given} & {"rule_id", "text", "rule_status"}:
        # With no rule, a `reason` or an `index` is about something else.
        chosen = {field: position for field, position in chosen.items() if field not in _OF_A_RULE}

    found = {field: Column((position,), itemgetter(position)) for field, position in chosen.items()}
    for field, position in chosen.items():
        if field in ("called_at", "started_at") and free[position] == "time" and "date" in free:
            found[field] = Column(both := (free.index("date"), position), partial(_date_and_time, *both))
        elif free[position] != fold(field):
            report.note(f"{field} is read from {columns[position]!r}")
    found |= {field: Column(each, itemgetter(*each), len(each) > 1) for field, each in mapped.items()}
    found |= {field: Column((), partial(_constant, value)) for field, value in options.constants.items()}
    has_results = not _RESULTS.isdisjoint(found)
    report.has_results |= has_results
    for field, value in options.defaults.items():
        if field != "procedure_id" or (has_results and not found.keys() & {"procedure_name", "checks"}):
            found.setdefault(field, Column((), partial(_constant, value)))
    used = {position for column in found.values() for position in column.positions}
    report.not_read(column for n, column in enumerate(columns) if column and n not in used)
    return _settle_status(found, has_range=bool(options.score_range)) if kind == "sessions" else found


def _settle_status(found: dict[str, Column], has_range: bool) -> dict[str, Column]:
    """A plain `status` or `result` is about the smallest thing that a row describes."""
    if found.keys() & {"rule_id", "text"} and "rule_status" not in found:
        if name := next((name for name in ("status", "result") if name in found), None):
            found["rule_status"] = found.pop(name)
    elif {"procedure_id", "status"} <= found.keys() and not found.keys() & {"result", "rule_status", "rules"}:
        found["result"] = found.pop("status")
    if has_range and "result" in found and "score" not in found:
        found["score"] = found.pop("result")
    if "session_status" in found:
        found["status"] = found.pop("session_status")
    return found


def _only(names: Sequence[str], name: str, columns: Sequence[str]) -> int:
    if names.count(name) > 1:
        raise InvalidError(f"two columns are called {columns[names.index(name)]!r}: rename one")
    return names.index(name)


def _constant(value: str, _: Any) -> str:
    return value


def _date_and_time(date: int, time: int, cells: Any) -> Any:
    is_clock_time = re.match(r"\s*\d\d?:\d\d", str(cells[time]))
    return f"{cells[date]} {cells[time]}" if is_clock_time else cells[time] or cells[date]
