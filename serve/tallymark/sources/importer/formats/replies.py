"""A provider's own usage object, wherever it is in a row of a log of replies."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from tallymark.sources.importer.columns import fields_of, fold, names_of
from tallymark.sources.importer.documents import objects_in, opened
from tallymark.sources.importer.formats.row import Row
from tallymark.sources.importer.formats.totals import Totals
from tallymark.sources.importer.job import AmbiguousError, Fields, NoRecordError
from tallymark.sources.importer.paths import PARENT, Steps, terms
from tallymark.usage.counts import completed, named_numbers, text_in, unit_of
from tallymark.usage.reading import MODEL_KEYS, TIER_KEYS, call_fields, is_usage, whole_usage
from tallymark.usage.units import TOKEN_FIELDS

# An object, the keys on the way to it, and the objects around it from the row inwards.
Found = tuple[Fields, Steps, tuple[Fields, ...]]

_DEPTH = 6
_OF_REPLY = {
    "model": MODEL_KEYS,
    "service_tier": TIER_KEYS,
    "call_id": ("id", "responseId", "response_id"),
    "called_at": ("created", "created_at", "createTime", "create_time"),
}
# The types of the rows in an agent's log that end a run, and of those that may name a model and are no call.
_SUMMARIES = ("result", "summary", "total", "totals")
_NO_CALLS = ("system", "session_meta", "turn_context", "event_msg", "response_item", "model_change")
_RUNNING = re.compile(r"^total_token_usage$|cumulative|running", re.IGNORECASE)
# Columns that show a usage object to have been spread over the row, as by pandas.
_SPREAD = re.compile(r"(^|\.)usage(_?metadata)?\.|cache.*tokens|tokens?_details|token_?count$", re.IGNORECASE)
# A row's own counts give way to a usage object's, since they may leave out cached or thinking tokens.
OWN_COUNTS = {name for field in TOKEN_FIELDS for name in names_of("model-calls", field)}
_COUNT = re.compile(r"^(?!max).*(token|cache_creation|server_tool_use)", re.IGNORECASE)


@lru_cache(maxsize=1024)
def may_hold_usage(column: str) -> bool:
    is_own = fold(column) in map(fold, fields_of("model-calls")) or column.startswith(("extra_usage.", "attr."))
    return not is_own and bool(_SPREAD.search(column))


def read(row: Row) -> list[Fields]:
    """The fields that the row's reply gives, beside its own columns. A summary may give several calls, or none."""
    given = {*row.file.options.columns, *row.file.options.constants}
    message = inner if isinstance(inner := row.values.get("message"), dict) else {}
    if message.get("model") == "<synthetic>":
        raise NoRecordError("Claude Code wrote them itself, with no request to a model")
    _join_stream_events(row)
    spread = _gathered(row)
    # A user's turn may quote the usage of a tool's own calls.
    found = None if message.get("role") == "user" else find_usage(row.values) or find_usage(spread)
    if found is None:
        return [_without_usage(row)]
    usage, steps, around = found
    fields = usage_fields(row, usage, around[-1].get("output"))
    # Alone and outside Codex's log, that name may be of one run's total.
    is_of_a_run = steps[-1] == "total_token_usage" and _kind(row) != "event_msg"
    if running := None if is_of_a_run else _running_total(row.sent, steps):
        step = _totals(row).step(usage_fields(row, running))
        fields = step if _RUNNING.search(steps[-1]) else fields
    if given & set(TOKEN_FIELDS):
        row.file.report.note("the counts are as --map says; without it, the provider's usage object is read whole")
        return [{}]
    if around[0] is not spread and _tokens(row) > fields.get("input_tokens", 0) + fields.get("output_tokens", 0):
        return [{}]
    row.reads.add(steps)
    for name in row.values if around[0] is spread else ():
        if name.startswith(".".join(steps) + ".") or _COUNT.match(name):
            row.reads.add((name,))
    if str(row.values.get("id")).startswith("batch_req_"):
        fields["service_tier"] = "batch"
    if row.field("cost_usd") is not None:
        fields.pop("cost_usd", None)
    fields = _of_reply(row, steps, around) | fields
    if _kind(row) in _SUMMARIES and (rest := _beyond_its_replies(row, fields)) is not None:
        return rest
    model = fields.get("model") or row.field("model")
    if running and not model and _totals(row).model:
        fields["model"] = _totals(row).model
    if _kind(row) not in _SUMMARIES and row.file.surveyed(_has_summary):
        _totals(row).add(fields, model, row.field("called_at"))
    return [fields]


def usage_fields(row: Row, usage: Fields, output: object = None) -> Fields:
    return call_fields({"usage": _plain(row, usage), "output": output})


def find_usage(values: Fields) -> Found | None:
    """The usage object that is nearest the top."""
    for level in _levels(values):
        if found := [each for each in level if is_usage(each[0])]:
            found = [each for each in found if not _RUNNING.search(each[1][-1])] or found
            if any(usage != found[0][0] for usage, _, _ in found):
                names = " and ".join(dict.fromkeys(".".join(steps) for _, steps, _ in found))
                fix = "give --rows if each is a call, or leave one out with --ignore"
                raise AmbiguousError(f"the row has several usage objects, at {names:.200}: {fix}")
            return found[0]
    return None


def _join_stream_events(row: Row) -> None:
    """Anthropic's `message_delta` ends the reply that `message_start` began, and becomes a later line of it."""
    event = inner if isinstance(inner := row.values.get("event"), dict) else row.values
    match event:
        case {"type": "message_start", "message": {"usage": dict()} as message}:
            _totals(row).opening = dict(message)
        case {"type": "message_delta", "usage": dict()} if opening := _totals(row).opening:
            event["message"] = opening | {"usage": whole_usage(opening["usage"], event.pop("usage"))}


def _running_total(values: Any, steps: Steps) -> Fields | None:
    """The one that is, or stands beside, the usage object at these steps."""
    for step in steps[:-1]:
        values = opened(values.get(step)) if isinstance(values, dict) else None
    beside = values.items() if isinstance(values, dict) else ()
    return next((opened(value) for key, value in beside if _RUNNING.search(key) and is_usage(opened(value))), None)


def _kind(row: Row) -> str:
    return str(row.values.get("type") or row.values.get("event") or "").lower()


def _totals(row: Row) -> Totals:
    return row.file.totals[str(row.field("session_id"))]


def _has_summary(rows: Iterator[Row]) -> bool:
    return any(_kind(row) in _SUMMARIES for row in rows)


def _beyond_its_replies(row: Row, own: Fields) -> list[Fields] | None:
    # Claude Code writes `[1m]` after a model's name for its long context.
    by_model = {name.partition("[")[0]: _of_model(row, each) for name, each in row.object("modelUsage").items()}
    if (rest := _totals(row).rest(own, by_model, is_sure="subtype" in row.values)) is None:
        return None
    row.file.report.tallies["summaries, which count only for what their replies lack"] += 1
    time = {"called_at": last} if (last := _totals(row).time) and not row.field("called_at") else {}
    return [each | time | {"cost_usd": None} for each in rest]


def _of_model(row: Row, usage: Any) -> Fields:
    counts = {unit_of(name): count for name, count in named_numbers(_plain(row, usage))}
    return completed({unit: counts.get(unit, 0) for unit in TOKEN_FIELDS}, has_parts_apart=True)


def _levels(values: Fields) -> Iterator[list[Found]]:
    level: list[Found] = [(values, (), ())]
    for _ in range(_DEPTH):
        level = [
            (item, (*steps, key), (*around, holder))
            for holder, steps, around in level
            for key, value in holder.items()
            if key != PARENT and isinstance(value, dict | list | str)
            for item in _objects(value)
        ]
        if not level:
            return
        yield level


def _objects(value: Any) -> list[Fields]:
    if isinstance(value, str):
        value = opened(value) if "oken" in value else None
    return [value] if isinstance(value, dict) else objects_in(value)


def _gathered(row: Row) -> Fields:
    """The row with its dotted columns nested again, and its own counts as one object, if it has a provider's names."""
    if not any(map(may_hold_usage, row.values)):
        return {}
    nested: Fields = {}
    for name, value in row.values.items():
        *steps, last = name.split(".")
        if _COUNT.match(steps[0] if steps else last):
            steps.insert(0, "usage")
        holder = nested
        for step in steps:
            if not isinstance(holder.get(step), dict):
                holder[step] = {}
            holder = holder[step]
        if value not in (None, ""):
            holder[last] = value
    return nested


def _without_usage(row: Row) -> Fields:
    """In a log of replies, one with a model is a call that cannot be priced, and a row with none is no call."""
    own = ("input_tokens", "output_tokens", "cost_usd", "error", *(() if _kind(row) in _NO_CALLS else ("model",)))
    mapped = row.file.options.columns
    values = [row.search(term) for field in own if field in mapped for term in terms(mapped[field])]
    if any(value is not None for value in (*values, *map(row.field, own))) or not row.file.surveyed(_has_usage):
        return {}
    top: list[Found] = [(row.values, (), ())]
    for level in (top, *_levels(row.values)):
        for holder, steps, around in level:
            if (model := text_in(holder, MODEL_KEYS)) and holder.get("role") != "user":
                if _kind(row) not in _NO_CALLS:
                    return _of_reply(row, (*steps, ""), (*around, holder))
                _totals(row).model = model
    raise NoRecordError("they are no reply, and hold no usage")


def _has_usage(rows: Iterator[Row]) -> bool:
    return any(is_usage(each[0]) for row in rows for level in _levels(row.values) for each in level)


def _of_reply(row: Row, steps: Steps, around: tuple[Fields, ...]) -> Fields:
    """What the objects around the usage say, the nearest first. The row's own id and time stand."""
    fields = {}
    for field, keys in _OF_REPLY.items():
        if field in ("call_id", "called_at") and row.field(field) is not None:
            continue
        for depth, key in ((depth, key) for depth in reversed(range(len(around))) for key in keys):
            if isinstance(value := around[depth].get(key), str | int | Decimal) and value != "":
                fields[field] = value
                row.reads.add((*steps[:depth], key))
                row.reads.add((".".join((*steps[:depth], key)),))
                break
    return fields


def _tokens(row: Row) -> int:
    return sum(row.whole(field, row.field(field)) for field in ("input_tokens", "output_tokens"))


def _plain(row: Row, value: Any) -> Any:
    """With its numbers as the reader of usage takes them."""
    if isinstance(value, dict):
        return {key: _plain(row, item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(row, item) for item in value]
    if isinstance(value, str) and re.fullmatch(r"\d[\d.,\s]*", value):
        value = row.convert("cost_usd", value)
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral() and value.adjusted() < 20 else float(value)
    return value
