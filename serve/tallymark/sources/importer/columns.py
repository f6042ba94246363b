"""The fields that a flat row may hold, the column names that stand for them, and which column gives which."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import inspect

from tallymark.errors import InvalidError
from tallymark.sources.importer.job import Options, Report
from tallymark.sources.importer.paths import terms
from tallymark.sources.importer.words import keyword
from tallymark.storage.records import KINDS
from tallymark.storage.records.reviews import PublishedProcedure, PublishedRule
from tallymark.storage.records.sessions import Check, Evidence, RuleResult
from tallymark.storage.records.spend import CALL_ALIASES, Tier

Positions = tuple[int, ...]

ID_FIELDS = {"sessions": "session_id", "model-calls": "call_id"}
HASH_FIELDS = {"sessions": "import_hashes", "model-calls": "import_hash"}
# The objects inside a record, whose fields a flat table spreads over its rows. Depth 1 is a check or a procedure,
# and 2 one of its rules.
_PARTS: dict[str, dict[type, int]] = {
    "sessions": {Check: 1, RuleResult: 2, Evidence: 2},
    "releases": {PublishedProcedure: 1, PublishedRule: 2},
    "prices": {Tier: 0},
}
# The fields that are objects of the user's own keys, by the prefix of the columns that give one key each.
_PREFIXES = {"attr": "attributes"} | {name: name for name in ("attributes", "config", "extra_usage", "extra_prices")}

_TIMES = ("timestamp", "created_at", "start_time", "datetime", "time", "date", "created", "create_time")
_RULES = {"procedure_id": ("procedure",), "rule_id": ("rule",), "text": ("rule_text",), "kind": ("rule_kind",)}
_OTHER_NAMES: dict[str, dict[str, tuple[str, ...]]] = {
    "model-calls": {
        "called_at": _TIMES,
        "model": ("model_name",),
        "session_id": ("session",),
        "input_tokens": ("prompt_tokens",),
        "output_tokens": ("completion_tokens",),
        "cost_usd": ("cost",),
    },
    "sessions": {
        "session_id": ("session", "conversation_id"),
        # Beside a start, a timestamp is when the row was written.
        "started_at": ("start_time", *_TIMES),
        "ended_at": ("end_time",),
        "result": ("outcome", "passed", "pass", "pass_fail"),
        **_RULES,
    },
    "releases": {"released_at": ("release_date", *_TIMES), **_RULES},
    "audits": {"session_id": ("session", "conversation_id"), "passed": ("pass", "pass_fail"), **_RULES},
}
_RESULTS = {"result", "score", "status", "rule_status", "rules"}
# Folded. In a log of live sessions these could mean anything.
_CASES_OF_A_RUN = ["case", "testcaseid", "testid", "taskid", "testcase", "id"]


class Field(NamedTuple):
    type: inspect.Type
    depth: int
    is_required: bool


class Column(NamedTuple):
    """Where a field is in a row. If `is_sum`, `get` gives several cells, which are added."""

    positions: Positions
    get: Callable[[Any], Any]
    is_sum: bool = False


@cache
def fields_of(kind: str) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for part, depth in {KINDS[kind]: 0, **_PARTS.get(kind, {})}.items():
        described = inspect.type_info(part)
        assert isinstance(described, inspect.StructType)
        for each in described.fields:
            bare = each.type.types[0] if isinstance(each.type, inspect.UnionType) else each.type
            is_required = each.required and part is KINDS[kind] and each.name != ID_FIELDS.get(kind)
            fields.setdefault(each.name, Field(bare, depth, is_required))
    if kind == "sessions":
        fields |= {"session_status": fields["status"], "rule_status": fields["status"]._replace(depth=2)}
    return fields


def keyed_field(kind: str, name: str) -> tuple[str, str] | None:
    """For a name such as `attr.plan`, the field and the key in it."""
    prefix, _, key = name.partition(".")
    field = _PREFIXES.get(prefix.lower(), "")
    return (field, key) if key and field in fields_of(kind) else None


def names_of(kind: str, field: str) -> list[str]:
    """Folded, the field's own name first."""
    accepted = [alias for alias, meant in CALL_ALIASES.items() if meant == field and kind == "model-calls"]
    return [fold(name) for name in (field, *accepted, *_OTHER_NAMES.get(kind, _RULES).get(field, ()))]


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """`Cost (USD)`, `costUsd` and `cost_usd` are one name. `Cost (€)` is not `cost`."""
    return re.sub(r"[^\w€£¥₹¢]|_", "", unicodedata.normalize("NFKC", name).casefold())


def check_options(options: Options) -> None:
    if options.kind not in KINDS:
        raise InvalidError(f"{options.kind!r} is not a record kind: choose from {', '.join(KINDS)}")
    fields = fields_of(options.kind)
    for field in (*options.columns, *options.constants):
        if field not in fields and not keyed_field(options.kind, field):
            raise InvalidError(f"{field!r} is not a field of {options.kind}: choose from {', '.join(fields)}")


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
    kind, fields, given = options.kind, fields_of(options.kind), {*options.columns, *options.constants}
    ignored = {fold(name) for name in options.ignore}
    # A column that is copied to an attribute still gives its own field.
    taken = {n for field, positions in mapped.items() if not keyed_field(kind, field) for n in positions}
    free = ["" if n in taken or fold(column) in ignored else fold(column) for n, column in enumerate(columns)]
    chosen = {column: n for n, column in enumerate(columns) if free[n] and keyed_field(kind, column)}
    for field in fields:
        names = names_of(kind, field) + (_CASES_OF_A_RUN if options.is_run and field == "case_id" else [])
        if field not in given and (name := next((name for name in names if name in free), None)):
            chosen[field] = _only(free, name, columns)
    if kind == "sessions" and not {*chosen, *given} & {"rule_id", "text", "rule_status"}:
        # With no rule, a `reason` or an `index` is about something else.
        chosen = {field: n for field, n in chosen.items() if field not in fields or fields[field].depth < 2}

    found = {field: Column((position,), itemgetter(position)) for field, position in chosen.items()}
    for field, position in chosen.items():
        if field in ("called_at", "started_at") and free[position] == "time" and "date" in free:
            found[field] = Column(both := (free.index("date"), position), partial(_date_and_time, *both))
        elif free[position] != fold(field):
            report.note(f"{field} is read from {columns[position]!r}")
    found |= {field: Column(each, itemgetter(*each), len(each) > 1) for field, each in mapped.items()}
    found |= {field: _constant(value) for field, value in options.constants.items()}
    has_results = not _RESULTS.isdisjoint(found)
    report.has_results |= has_results
    for field, value in options.defaults.items():
        if field != "procedure_id" or (has_results and not found.keys() & {"procedure_name", "checks"}):
            found.setdefault(field, _constant(value))
    used = {position for column in found.values() for position in column.positions}
    report.not_read(column for n, column in enumerate(columns) if column and n not in used)
    return _settle_status(found, report, has_range=bool(options.score_range)) if kind == "sessions" else found


def _settle_status(found: dict[str, Column], report: Report, has_range: bool) -> dict[str, Column]:
    """A plain `status` or `result` is about the smallest thing that a row describes."""
    if found.keys() & {"rule_id", "text"} and "rule_status" not in found:
        if name := next((name for name in ("status", "result") if name in found), None):
            found["rule_status"] = found.pop(name)
    elif {"procedure_id", "status"} <= found.keys() and not found.keys() & {"result", "rule_status", "rules"}:
        status = found.pop("status")
        found["result"] = status._replace(get=partial(_beside_a_score, status.get)) if "score" in found else status
        report.note("result is read from 'status'")
    if has_range and "result" in found and "score" not in found:
        found["score"] = found.pop("result")
    if "session_status" in found:
        found["status"] = found.pop("session_status")
    return found


def _beside_a_score(get: Callable[[Any], Any], cells: Any) -> Any:
    if keyword(status := get(cells)) in ("ok", "success", "succeeded"):
        fixes = "give --ignore status to go by the score, or --map result=status"
        raise InvalidError(f"status: {status!r} may say only that the run ended: {fixes}")
    return status


def _only(names: Sequence[str], name: str, columns: Sequence[str]) -> int:
    if names.count(name) > 1:
        raise InvalidError(f"two columns are called {columns[names.index(name)]!r}: rename one")
    return names.index(name)


def _constant(value: str) -> Column:
    return Column((), lambda _: value)


def _date_and_time(date: int, time: int, cells: Any) -> Any:
    is_clock_time = re.match(r"\s*\d\d?:\d\d", str(cells[time]))
    return f"{cells[date]} {cells[time]}" if is_clock_time else cells[time] or cells[date]
