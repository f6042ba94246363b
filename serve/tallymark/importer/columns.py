"""Which column gives which field."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any

from tallymark.errors import InvalidError
from tallymark.importer.fields import field_types, fold, names_of
from tallymark.importer.job import Options, Report
from tallymark.records import KINDS
from tallymark.records.parse import MAX_IGNORED_FIELDS

Getter = Callable[[Sequence[Any]], Any]
CONFIG = "config."


def check_options(options: Options) -> None:
    if options.kind not in KINDS:
        raise InvalidError(f"{options.kind!r} is not a record kind: choose from {', '.join(KINDS)}")
    fields = field_types(options.kind)
    for field in (*options.columns, *options.constants):
        if field not in fields and not _is_config_key(options.kind, field):
            raise InvalidError(f"{field!r} is not a field of {options.kind}: choose from {', '.join(fields)}")


def known_names(options: Options) -> set[str]:
    names = {name for field in field_types(options.kind) for name in names_of(options.kind, field)}
    return (names | {fold(column) for column in options.columns.values()}) - {""}


def match_columns(options: Options, columns: Sequence[str], report: Report) -> dict[str, Getter]:
    """How to get each field's value from a row that has these columns."""
    kind, folded = options.kind, [fold(column) for column in columns]
    chosen: dict[str, int] = {}
    for field, column in options.columns.items():
        if column in columns or fold(column) in folded:
            chosen[field] = (
                _only(columns, column, columns) if column in columns else _only(folded, fold(column), columns)
            )
    mapped = set(chosen.values())
    free = ["" if position in mapped else name for position, name in enumerate(folded)]
    for field in field_types(kind):
        name = next((name for name in names_of(kind, field) if name in free), None)
        if name and field not in options.columns and field not in options.constants:
            chosen[field] = _only(free, name, columns)
    chosen |= {column: n for n, column in enumerate(columns) if _is_config_key(kind, column) and n not in mapped}

    getters: dict[str, Getter] = {field: itemgetter(position) for field, position in chosen.items()}
    used = set(chosen.values())
    for field, position in chosen.items():
        if field in ("called_at", "started_at") and free[position] == "time" and "date" in free:
            getters[field] = partial(_date_and_time, free.index("date"), position)
            used.add(free.index("date"))
        elif position not in mapped and folded[position] != fold(field):
            report.note(f"{field} is read from {columns[position]!r}")
    getters |= {field: partial(_constant, value) for field, value in options.constants.items()}
    if len(report.ignored) < MAX_IGNORED_FIELDS:
        reached = {re.split(r"[.\[]", path)[0] for path in options.columns.values()}
        report.ignored |= {column for n, column in enumerate(columns) if column and n not in used} - reached
    return _settle_status(getters) if kind == "sessions" else getters


def reach(value: Any, path: str) -> Any:
    """The value at a dotted path such as `usage.input` or `choices.0.model`. A key may itself hold dots."""
    if isinstance(value, list):
        value = {str(position): item for position, item in enumerate(value)}
    if isinstance(value, dict):
        for key, rest in _first_steps(path):
            if key in value:
                return reach(value[key], rest) if rest else value[key]
    return None


@cache
def _first_steps(path: str) -> list[tuple[str, str]]:
    """Each key that the path could begin with, the longest first, and the path that is then left."""
    steps = re.split(r"[.\[]", path.replace("]", ""))
    return [(".".join(steps[:taken]), ".".join(steps[taken:])) for taken in range(len(steps), 0, -1)]


def _settle_status(getters: dict[str, Getter]) -> dict[str, Getter]:
    """A plain `status` or `result` is about the smallest thing that a row describes."""
    if getters.keys() & {"rule_id", "text"} and "rule_status" not in getters:
        if name := next((name for name in ("status", "result") if name in getters), None):
            getters["rule_status"] = getters.pop(name)
    elif {"procedure_id", "status"} <= getters.keys() and not getters.keys() & {"result", "rule_status", "rules"}:
        getters["result"] = getters.pop("status")
    if "session_status" in getters:
        getters["status"] = getters.pop("session_status")
    return getters


def _only(names: Sequence[str], name: str, columns: Sequence[str]) -> int:
    if names.count(name) > 1:
        raise InvalidError(f"two columns are called {columns[names.index(name)]!r}: rename one")
    return names.index(name)


def _is_config_key(kind: str, name: str) -> bool:
    return kind == "sessions" and name.startswith(CONFIG)


def _constant(value: str, _: Sequence[Any]) -> str:
    return value


def _date_and_time(date: int, time: int, cells: Sequence[Any]) -> Any:
    is_clock_time = re.match(r"\s*\d\d?:\d\d", str(cells[time]))
    return f"{cells[date]} {cells[time]}" if is_clock_time else cells[time] or cells[date]
