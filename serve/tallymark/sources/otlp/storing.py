"""Storing spans, and bringing the calls that they bear on up to date."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tallymark.sources.otlp.spans import Facts, Span, SpanKey, as_call
from tallymark.sources.otlp.traces import Standing, trace_calls, unread_sums
from tallymark.sources.otlp.usage import Usage
from tallymark.sources.otlp.wire import LATEST
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.ownership import take_from_inputs
from tallymark.storage.store.spend import delete_calls, store_calls
from tallymark.storage.store.writer import Writer

Spans = Mapping[SpanKey, Span]

_JSON = msgspec.json.Encoder(order="deterministic")
_FACTS, _STANDING = msgspec.json.Decoder(Facts), msgspec.json.Decoder(Standing)
_SPANS = """
    select trace_id, span_id, parent_span_id, day, facts::text, standing::text from tallymark_raw.spans
    where workspace = %(workspace)s
"""
# `offset 0` keeps each look-up an index probe of its own. The array hides how many children a span can have, or the
# planner would set aside memory for the largest trace at each step.
_WALK = f"""
    with recursive reached (trace, span) as (
        select trace collate "C", span collate "C"
        from unnest(%(traces)b::text[], %(ids)b::text[]) as seed (trace, span)
        union
        select trace, unnest(array(
            select {{to}} from tallymark_raw.spans
            where workspace = %(workspace)s and trace_id = trace and {{by}} = span
        ))
        from reached
    )
    select found.* from reached, lateral ({_SPANS} and trace_id = trace and span_id = span offset 0) as found
"""
_UP, _DOWN = _WALK.format(by="span_id", to="parent_span_id"), _WALK.format(by="parent_span_id", to="span_id")
# A span that ends over an hour after another is not looked for as its twin.
_AT_THE_SAME_TIME = f"""
    select found.* from unnest(
        %(c0)b::bigint[], %(c1)b::bigint[], %(c2)b::bigint[], %(c3)b::bigint[], %(c4)b::bigint[]
    ) as probe (value, first_scope, last_scope, started, ended),
    lateral (
        {_SPANS} and (facts #> '{{usage,start}}')::bigint <= probe.ended
        and (facts #> '{{usage,end}}')::bigint between probe.started and least(probe.ended + 3.6e12, 9e18)::bigint
        and (facts #> '{{usage,scope}}')::bigint between probe.first_scope and probe.last_scope and SAME offset 0
    ) as found
"""
_RESPONSE = "facts #> '{usage,response}' is not null and (facts #> '{usage,response}')::bigint = probe.value"
_OUTPUT = "facts -> 'usage' is not null and coalesce((facts #> '{usage,output}')::bigint, 0) = probe.value"


class Neighbours:
    """The stored spans that new ones bear on: above them, below them, and beside them in time.

    Each method reads more, and returns the keys that it found.
    """

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self.spans: dict[SpanKey, Span] = {}
        self.standings: dict[SpanKey, Standing] = {}

    def walk(self, direction: str, keys: Collection[SpanKey]) -> set[SpanKey]:
        """These spans, with all that lie `_UP` or `_DOWN` from them."""
        traces, ids = [key.trace_id for key in keys], [key.span_id for key in keys]
        return self.read(direction, traces=traces, ids=ids) if keys else set()

    def read_possible_twins(self, usages: Collection[Usage]) -> set[SpanKey]:
        """Spans at the same time with the same response id, or with another tracer's same output."""
        responses = [
            (
                (each.response, -LATEST, LATEST - 1),
                replace(each, start=0, end=LATEST - 1) if each.is_response_unique else each,
            )
            for each in usages
            if each.response is not None
        ]
        outputs = [
            ((each.output or 0, *other_scopes), each)
            for each in usages
            for other_scopes in ((-LATEST, each.scope - 1), (each.scope + 1, LATEST - 1))
        ]
        return self._probe(_RESPONSE, responses) | self._probe(_OUTPUT, outputs)

    def _probe(self, same: str, wanted: Iterable[tuple[tuple[int, ...], Usage]]) -> set[SpanKey]:
        # Spans that look for the same thing share one look-up, or many alike would each read all the others.
        times: dict[tuple[int, ...], tuple[int, int]] = {}
        for probe, usage in wanted:
            start, end = times.get(probe, (usage.start, usage.end))
            times[probe] = min(start, usage.start), max(end, usage.end)
        columns = zip(*((*probe, *between) for probe, between in times.items()), strict=True)
        arrays = {f"c{n}": list(values) for n, values in enumerate(columns)}
        return self.read(_AT_THE_SAME_TIME.replace("SAME", same), **arrays) if times else set()

    def read(self, statement: str, **parameters: Any) -> set[SpanKey]:
        found = set()
        for trace_id, span_id, parent_span_id, day, facts, standing in self._writer.run(statement, **parameters):
            found.add(key := SpanKey(trace_id, span_id))
            self.spans[key] = Span(parent_span_id, day, _FACTS.decode(facts))
            if standing:
                self.standings[key] = _STANDING.decode(standing)
        return found


def store_spans(writer: Writer, sent: Spans) -> None:
    """Only what differs is written, so a retried export changes no call and makes no rollup stale."""
    stored = Neighbours(writer)
    parents = {SpanKey(key.trace_id, span.parent_span_id) for key, span in sent.items() if span.parent_span_id}
    stored.walk(_UP, sent.keys() | parents)
    new = {key: span for key, span in sent.items() if stored.spans.get(key) != span}
    if not new:
        return
    with_all_twins = _read_around(stored, new)
    spans = stored.spans | new
    unread = {key: sums for key, sums in unread_sums(stored.spans, stored.standings).items() if key not in new}
    standings, calls = {}, {}
    for key, standing, call in trace_calls(spans, stored.standings, unread, with_all_twins):
        before, after = stored.standings.get(key), replace(standing, written=key_of(_JSON.encode(call)))
        if before != after or key in new:
            standings[key] = after
        if before is None or before.written != after.written:
            calls[key] = call
    _write_spans(writer, {key: spans[key] for key in (*new, *standings)}, standings, stored.spans)
    if gone := [key.call_id for key in _usages(stored.spans, new) if not new[key].facts.usage]:
        delete_calls(writer, gone)
    if calls:
        columns = {key.call_id: (*key, call.parent_span_id, call.span_facts) for key, call in calls.items()}
        records = [as_call(key, call.usage, call.labels) for key, call in calls.items()]
        store_calls(writer, records, columns)
        take_from_inputs(writer, "model-calls", records)


def _read_around(stored: Neighbours, new: Spans) -> set[SpanKey]:
    """Reads what the new spans can change, and returns the spans whose possible twins have all been read."""
    # A span matters to those below it only if it, or one above it, has labels or usage.
    telling = {key.trace_id for spans in (new, stored.spans) for key, span in spans.items() if span.facts != Facts()}
    stored.walk(_DOWN, [key for key in new if key.trace_id in telling])
    # A span with calls below it has no twin, and loses those calls only if a span is replaced.
    replacing = {key.trace_id for key in new if key in stored.spans}
    wrappers = {key for key, standing in stored.standings.items() if standing.sums and key.trace_id not in replacing}
    changing = stored.spans.keys() | new.keys()
    usages = _usages(stored.spans, changing - wrappers).values()
    twins = stored.read_possible_twins([*_usages(new, new).values(), *usages]) - changing
    further = stored.read_possible_twins(_usages(stored.spans, twins).values()) - changing
    stored.walk(_UP, twins | further)
    # Spans stored by format 0001 have no standing. Their trace is worked out whole, once.
    if old := {key.trace_id for key in _usages(stored.spans, stored.spans) if key not in stored.standings}:
        stored.read(f"{_SPANS} and trace_id = any(%(ids)b)", ids=list(old))
    return changing | twins | (stored.spans.keys() - stored.standings.keys())


def _usages(spans: Spans, keys: Iterable[SpanKey]) -> dict[SpanKey, Usage]:
    return {key: usage for key in keys if key in spans and (usage := spans[key].facts.usage)}


def _write_spans(writer: Writer, spans: Spans, standings: Mapping[SpanKey, Standing], stored: Spans) -> None:
    if replaced := [key for key in spans if key in stored]:
        keys = "and (trace_id, span_id) in (select * from unnest(%(traces)b::text[], %(ids)b::text[]))"
        writer.clear("spans", keys, traces=[key.trace_id for key in replaced], ids=[key.span_id for key in replaced])
    rows = [
        (*key, span.day, span.parent_span_id, _json(span.facts), _json(standings[key]) if key in standings else None)
        for key, span in spans.items()
    ]
    writer.insert("spans", "trace_id, span_id, day, parent_span_id, facts, standing", rows)


def _json(value: object) -> str:
    return _JSON.encode(value).decode()
