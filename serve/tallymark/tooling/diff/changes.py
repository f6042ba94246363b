"""The differences between two answers. Rows are matched by their keys, so a new order is no difference."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeGuard

import msgspec

ABSENT = "(absent)"

# A row's key is the first of these whose fields it has, or else its first field.
_KEYS = [
    ("key",),
    ("by", "value"),
    ("case_id", "change"),
    ("session_id", "procedure_id", "rule_id"),
    ("procedure_id", "lineage_id"),
    ("lineage_id",),
    ("call_id",),
    ("quote", "session_id"),
    ("invocation_id",),
    ("session_id",),
    ("rule_id", "received_at"),
    ("rule_id",),
    ("procedure_id",),
]


class Change(NamedTuple):
    path: str
    before: str | None
    after: str | None


def answer_changes(before: Any, after: Any) -> Iterator[Change]:
    """Where one build refuses, as of a new endpoint, each value of a query's rows is shown too."""
    yield from changes(before, after)
    if isinstance(before, str) and isinstance(after, dict) and _is_rows(rows := after.get("rows")):
        for key, row in _by_key(rows).items():
            yield from changes({}, row, f"rows[{key}]")


def changes(before: Any, after: Any, path: str = "") -> Iterator[Change]:
    if before == after:
        return
    if _is_rows(before) and _is_rows(after):
        yield from _paired(_by_key(_without(before, after)), _by_key(_without(after, before)), path + "[", "]")
    elif isinstance(before, dict) and isinstance(after, dict):
        yield from _paired(before, after, path and path + ".", "")
    else:
        yield Change(path, _shown(before), _shown(after))


def _paired(before: dict[str, Any], after: dict[str, Any], head: str, tail: str) -> Iterator[Change]:
    for key in before | after:
        yield from changes(before.get(key, ABSENT), after.get(key, ABSENT), head + key + tail)


def _is_rows(value: Any) -> TypeGuard[list[dict[str, Any]]]:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _without(rows: list[dict[str, Any]], others: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Unchanged rows are set aside first, so that rows with no key of their own are not paired wrongly."""
    unpaired, left = Counter(map(repr, others)), []
    for row in rows:
        unpaired[text := repr(row)] -= 1
        if unpaired[text] < 0:
            left.append(row)
    return left


def _by_key(rows: list[dict[str, Any]]) -> dict[str, Any]:
    keyed: dict[str, Any] = {}
    seen: Counter[str] = Counter()
    # Rows that share a key, such as a rule's wordings, are told apart by their text.
    for row in sorted(rows, key=lambda row: (_key(row), str(row.get("text")))):
        seen[key := _key(row)] += 1
        keyed[key if seen[key] == 1 else f"{key} ({seen[key]})"] = row
    return keyed


def _key(row: dict[str, Any]) -> str:
    fields = next((fields for fields in _KEYS if row.keys() >= set(fields)), tuple(row)[:1])
    # A breakdown's key is an object.
    parts = (row[name].values() if isinstance(row[name], dict) else [row[name]] for name in fields)
    return ", ".join(_shown(value) or "null" for values in parts for value in values)


def _shown(value: Any) -> str | None:
    if isinstance(value, dict) or (value and _is_rows(value)):
        return "(present)"
    if value is None or isinstance(value, str):
        return value
    return msgspec.json.Encoder(decimal_format="number").encode(value).decode()
