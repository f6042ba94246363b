"""The fields that a flat row may hold, with their types, and the column names that stand for them."""

import re
import unicodedata
from functools import cache, lru_cache

from msgspec import inspect

from tallymark.storage.records import KINDS
from tallymark.storage.records.base import Part
from tallymark.storage.records.reviews import PublishedProcedure, PublishedRule
from tallymark.storage.records.sessions import Check, Evidence, RuleResult
from tallymark.storage.records.spend import CALL_ALIASES, Tier

ID_FIELDS = {"sessions": "session_id", "model-calls": "call_id"}
# The objects inside a record, whose fields a flat table spreads over its rows.
PARTS: dict[str, tuple[type[Part], ...]] = {
    "sessions": (Check, RuleResult, Evidence),
    "releases": (PublishedProcedure, PublishedRule),
    "prices": (Tier,),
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


@cache
def field_types(kind: str) -> dict[str, inspect.Type]:
    types = {field.name: _bare(field.type) for part in (KINDS[kind], *PARTS.get(kind, ())) for field in _fields(part)}
    if kind == "sessions":
        types |= {"session_status": types["status"], "rule_status": types["status"]}
    return types


def keyed_field(kind: str, name: str) -> tuple[str, str] | None:
    """For a name such as `attr.plan`, the field and the key in it."""
    prefix, _, key = name.partition(".")
    field = _PREFIXES.get(prefix.lower(), "")
    return (field, key) if key and field in field_types(kind) else None


def required_fields(kind: str) -> list[str]:
    supplied = (ID_FIELDS.get(kind), "procedures")
    return [field.name for field in _fields(KINDS[kind]) if field.required and field.name not in supplied]


def names_of(kind: str, field: str) -> list[str]:
    """Folded, the field's own name first."""
    accepted = [alias for alias, meant in CALL_ALIASES.items() if meant == field and kind == "model-calls"]
    return [fold(name) for name in (field, *accepted, *_OTHER_NAMES.get(kind, _RULES).get(field, ()))]


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """`Cost (USD)`, `costUsd` and `cost_usd` are one name. `Cost (€)` is not `cost`."""
    return re.sub(r"[^\w€£¥₹¢]|_", "", unicodedata.normalize("NFKC", name).casefold())


def _fields(part: type[Part]) -> tuple[inspect.Field, ...]:
    described = inspect.type_info(part)
    assert isinstance(described, inspect.StructType)
    return described.fields


def _bare(described: inspect.Type) -> inspect.Type:
    return described.types[0] if isinstance(described, inspect.UnionType) else described
