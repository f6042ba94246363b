"""Records that would take the place of a different one, or count twice: as a file's row, a trace or part of a sum."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from operator import attrgetter
from typing import Any

from psycopg import Cursor
from psycopg.rows import class_row

from tallymark.storage.records import Record
from tallymark.storage.records.identity import IDENTIFYING, difference, family, identity
from tallymark.storage.records.spend import ModelCall
from tallymark.storage.store.keys import grouped
from tallymark.storage.store.summaries import in_a_summary
from tallymark.storage.store.writer import Row, Writer

_CALLS = "from tallymark_raw.model_calls where workspace = %(workspace)s"
# An id that an import made from a row's values. It begins with the row's time.
_MADE_ID = re.compile(r"^([0-9]+-[0-9a-f]{16})-[0-9]+$")
# All the records with one hash were read alike, so one stands for them. A made id's last part counts equal rows.
_READ_ANOTHER_WAY = r"""
    select sent.hash from unnest(%(hashes)b::bigint[], %(ids)b::text[]) as sent (hash, id), lateral (
        select {id} from tallymark_raw.{table} where workspace = %(workspace)s and import_hash = sent.hash limit 1
    ) as stored (id)
    where regexp_replace(stored.id, %(made)s, '\1') <> regexp_replace(sent.id, %(made)s, '\1')
"""
# The recorder's ids are 32 hex digits.
_TRACED = f"""
    select input_tokens, coalesce(output_tokens, 0), model, called_at, coalesce(latency_ms, 0) {_CALLS}
    and day = any(%(days)b) and called_at between %(first)s and %(last)s and input_tokens = any(%(inputs)b::bigint[])
    and import_hash is null and (trace_id is not null or call_id ~ '^[0-9a-f]{{32}}$')
"""
# Versions before 0.3 kept no hash of a row. These are the calls that are as many as theirs, by time or by counts.
_AS_MANY_AS_EARLIER = f"""
    select unnest(array_agg(id)) from unnest(%(ids)b::text[], %(times)b::timestamptz[], %(inputs)b::bigint[],
        %(outputs)b::bigint[], %(costs)b::numeric[]) as sent (id, at, input, output, cost)
    group by {{sent}} having count(*) = (select count(*) {_CALLS} and import_hash = 0 and ({{sent}}) = ({{stored}}))
"""
_SIGNATURES = {
    "at": "called_at",
    "input, output, cost": "coalesce(input_tokens, 0), coalesce(output_tokens, 0), coalesce(cost_usd, 0)",
}
# One call for each period, model and provider.
_SERVED_IN = f"""
    select served.* from unnest(%(since)b, %(until)b) as period (since, until), lateral (
        select min(call_id) as call_id, min(called_at) as called_at, model, provider {_CALLS}
        and not is_aggregate and requests is null and day between period.since::date and period.until::date
        and called_at >= period.since and called_at < period.until group by model, provider
    ) as served
"""
_SUMS = f"""
    select call_id, called_at, model, provider, covers_until, purpose, service_tier, input_tokens, output_tokens,
        extra_usage, attributes
    {_CALLS} and covers_until > %(first)s and called_at <= %(last)s
"""
_CLOUD = re.compile(r"bedrock|aws|vertex|azure", re.IGNORECASE)
_ANTHROPIC_IDS = ("apikey_", "wrkspc_")
_time, _extent = attrgetter("called_at"), attrgetter("covers_until", "input_tokens", "output_tokens")
_LONGEST_CALL, _CLOCK_SKEW = timedelta(hours=1), timedelta(seconds=5)


def find_collisions(writer: Writer, kind: str, records: Sequence[Record]) -> dict[str, list[int]]:
    """Their positions from 1, by cause: `id`, `file`, `row`, an older copy, or one of a repeated call."""
    id_column, time, *others = IDENTIFYING[kind]
    table, ids = kind.replace("-", "_"), [str(record.key) for record in records]
    rows = writer.select(table, ", ".join(IDENTIFYING[kind]), f"and {id_column} = any(%(ids)b)", ids=ids)
    stored = {row[0]: {"time": row[1].timestamp(), **dict(zip(others, row[2:], strict=True))} for row in rows}
    known = [(n, each) for n, each in enumerate(records, 1) if each.key in stored]
    found = {"id": [n for n, each in known if difference(identity(each), stored[each.key])]}
    # A period's sum, and a reply that is logged as it is written, only grow from one export to the next.
    for n, call in ((n, each) for n, each in known if isinstance(each, ModelCall)):
        is_smaller = any((getattr(call, name) or 0) < (stored[call.key][name] or 0) for name in others)
        if is_smaller and (call.covers_until or str(call.key).startswith("msg_")):
            found.setdefault("older sum" if call.covers_until else "older reply", []).append(n)

    # Two exports of one log agree on the time that both cover. If each file has rows there that the other lacks, the
    # rows that both have may be equal by chance, unless they make a stretch of several times.
    made = {str(each.key): getattr(each, time) for each in (records if known else ()) if _has_made_id(each)}
    shared = [made[its_id] for its_id in made.keys() & stored.keys()]
    if 0 < len(shared) < len(made) and not (len(set(shared)) >= 3 and _is_a_stretch(shared, made.values())):
        first, last = (int(end(made.values()).timestamp()) for end in (min, max))
        lacking = f"and {id_column} between '{first}-' and '{last}.' and {id_column} ~ %(made)s"
        if writer.has(table, f"{lacking} and {id_column} <> all(%(ids)b)", made=_MADE_ID.pattern, ids=ids):
            found["file"] = [n for n, each in known if each.key in made]
    return found | find_repeats(writer, kind, records, stored)


def find_repeats(writer: Writer, kind: str, records: Sequence[Any], stored: Mapping[str, Any]) -> dict[str, list[int]]:
    """By cause, the positions of those that would count twice, from 1. `stored` has the ids that are taken."""
    rows = read_another_way(writer, kind, records)
    ids = {"row": {each.key for each in records if rows and not rows.isdisjoint(_row_hashes(each))}}
    if kind == "model-calls" and (calls := records):
        sums, imported = _stored_sums(writer, calls), [call for call in calls if call.import_hash]
        ids |= {
            "counts": _traced(writer, [call for call in imported if call.input_tokens and call.call_id not in stored]),
            "earlier": _imported_earlier(writer, imported, stored),
            "calls": _with_calls_beside(writer, calls),
            "summary": in_a_summary(writer, calls, stored),
            "sum": {call.call_id for _, within in _within(sums, calls) for call in within} | _regrouped(sums, calls),
        }
    return {cause: [n for n, each in enumerate(records, 1) if each.key in its] for cause, its in ids.items() if its}


def read_another_way(writer: Writer, kind: str, records: Sequence[Record]) -> set[int]:
    """The hashes of the rows that an earlier import made other records of."""
    ids = {row_hash: str(each.key) for each in records for row_hash in _row_hashes(each)}
    statement = _READ_ANOTHER_WAY.format(id=IDENTIFYING[kind][0], table=kind.replace("-", "_"))
    found = writer.run(statement, hashes=list(ids), ids=list(ids.values()), made=_MADE_ID.pattern) if ids else ()
    return {row_hash for (row_hash,) in found}


def flag_sums(writer: Writer, calls: Sequence[ModelCall]) -> None:
    """Notes which sums now have single calls beside them. No write is refused for it, since a trace would be lost."""
    ids = _with_calls_beside(writer, calls) | {each.call_id for each, _ in _within(_stored_sums(writer, calls), calls)}
    if ids:
        unflagged = "and call_id = any(%(ids)b) and has_calls_beside is null"
        writer.update("model_calls", "has_calls_beside = true", unflagged, ids=list(map(str, ids)))


def _row_hashes(record: Any) -> Sequence[int]:
    """Only a session's first row is stored. All are looked up, since other options may group the rows anew."""
    if isinstance(record, ModelCall):
        return [record.import_hash] if record.import_hash else ()
    return record.import_hashes or ()


def _has_made_id(record: Record) -> bool:
    """A provider's sum has such an id too, but is meant to be replaced."""
    return bool(_MADE_ID.match(str(record.key))) and not getattr(record, "covers_until", None)


def _is_a_stretch(some: Collection[datetime], among: Iterable[datetime]) -> bool:
    """Whether these times are most of those from their first to their last. Chance matches lie scattered."""
    first, last = min(some), max(some)
    return 2 * len(some) > sum(first <= time <= last for time in among)


def _traced(writer: Writer, calls: Sequence[ModelCall]) -> set[str]:
    """The calls with the time and counts of one that was traced or recorded."""
    if not (times := list(map(_time, calls))):
        return set()
    during: dict[Row, list[tuple[datetime, datetime]]] = defaultdict(list)
    for *counts, model, start, latency_ms in writer.run(
        _TRACED,
        days=list({(time - before).date() for time in times for before in (_LONGEST_CALL, -_CLOCK_SKEW)}),
        first=min(times) - _LONGEST_CALL,
        last=max(times) + _CLOCK_SKEW,
        inputs=list({call.input_tokens for call in calls}),
    ):
        end = start + timedelta(milliseconds=latency_ms)
        during[*counts, family(model)].append((start - _CLOCK_SKEW, end + _CLOCK_SKEW))
    return {
        call.call_id
        for call in calls
        for start, end in during.get((call.input_tokens, call.output_tokens or 0, family(call.model or "")), ())
        if start <= call.called_at <= end
    }


def _imported_earlier(writer: Writer, calls: Sequence[ModelCall], stored: Container[str]) -> set[str]:
    new = {call.call_id: call.called_at for call in calls if call.call_id not in stored}
    if not new or not writer.has("model_calls", "and import_hash = 0"):
        return set()
    rows = [
        (str(c.call_id), c.called_at, c.input_tokens or 0, c.output_tokens or 0, c.cost_usd or Decimal()) for c in calls
    ]
    columns = dict(zip(("ids", "times", "inputs", "outputs", "costs"), map(list, zip(*rows, strict=True)), strict=True))
    for sent, its in _SIGNATURES.items():
        found = writer.run(_AS_MANY_AS_EARLIER.format(sent=sent, stored=its), **columns)
        ids = {its_id for (its_id,) in found} & new.keys()
        if len(ids) >= min(3, len(new)) and _is_a_stretch([new[each] for each in ids], new.values()):
            return ids
    return set()


def _with_calls_beside(writer: Writer, calls: Sequence[ModelCall]) -> set[str]:
    if not (sums := [call for call in calls if call.covers_until]):
        return set()
    since, until = map(list, zip(*{(each.called_at, each.covers_until) for each in sums}, strict=True))
    served = writer.run(_SERVED_IN, since=since, until=until)
    return {each.call_id for each, _ in _within(sums, _as_calls(served))}


def _stored_sums(writer: Writer, calls: Sequence[ModelCall]) -> list[ModelCall]:
    first, last = min(call.called_at for call in calls), max(call.covers_until or call.called_at for call in calls)
    return _as_calls(writer.run(_SUMS, first=first, last=last))


def _as_calls(found: Cursor[Any]) -> list[ModelCall]:
    found.row_factory = class_row(ModelCall)
    return found.fetchall()


def _within(sums: Sequence[ModelCall], calls: Sequence[ModelCall]) -> list[tuple[ModelCall, list[ModelCall]]]:
    """Each sum with the single calls that it may include."""
    singles = [call for call in calls if not call.is_aggregate and call.requests is None] if sums else []
    by_serving = grouped(sorted(singles, key=_time), attrgetter("model", "provider"))
    return [
        (each, within)
        for each in sums
        for serving, its in by_serving.items()
        if each.covers_until and _may_include(each, *serving)
        if (within := its[bisect_left(its, each.called_at, key=_time) : bisect_left(its, each.covers_until, key=_time)])
    ]


def _regrouped(sums: Sequence[ModelCall], calls: Sequence[ModelCall]) -> set[str]:
    """A provider's sums that nothing tells apart from a stored one of the same time."""
    # A whole day's sum has the id of a grouped export's row for no workspace, or for no batch.
    replaced, extents = {call.call_id for call in calls}, {each.call_id: _extent(each) for each in sums}
    by_kind = grouped((each for each in sums if each.call_id not in replaced), _kind)
    return {
        call.call_id
        for call in (calls if sums else ())
        if call.covers_until and call.provider and extents.get(call.call_id) != _extent(call)
        for other in by_kind[_kind(call)]
        if other.covers_until and other.called_at < call.covers_until and call.called_at < other.covers_until
        if _may_include(call, other.model, other.provider) or _may_include(other, call.model, call.provider)
        if other.provider in (None, call.provider)
        if other.service_tier == call.service_tier or None in (other.service_tier, call.service_tier)
        if all(
            _may_be_same(value, (other.attributes or {}).get(name)) for name, value in (call.attributes or {}).items()
        )
    }


def _may_be_same(value: str, other: str | None) -> bool:
    """Anthropic's API gives the id of a key or a workspace, where its console gives the name."""
    return other is None or other == value or other.startswith(_ANTHROPIC_IDS) != value.startswith(_ANTHROPIC_IDS)


def _kind(call: ModelCall) -> tuple[object, ...]:
    """Tokens, embeddings, searches and the like are exports of their own."""
    extra = call.extra_usage or {}
    units = (bool(call.output_tokens), extra.get("context_above")) if call.input_tokens else sorted(extra)
    return call.purpose or "other", *units


def _may_include(total: ModelCall, model: str | None, provider: str | None) -> bool:
    """A tracer often names the client for the provider, so only a cloud's name tells two apart."""
    if total.model in (None, "unknown"):
        return provider is None or total.provider is None or provider.lower().startswith(total.provider)
    clouds = {bool(_CLOUD.search(each)) for each in (total.provider, provider) if each}
    return family(total.model or "") == family(model or "") and len(clouds) < 2
