"""Reading the stored spans that new ones bear on: those above them, below them, and beside them in time."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec

from tallymark.otlp.spans import Facts, Span, SpanKey
from tallymark.otlp.traces import Standing
from tallymark.otlp.usage import Usage
from tallymark.otlp.wire import LATEST
from tallymark.store.writer import Writer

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
_OVERLAPPING = """
    (facts #> '{usage,end}')::bigint >= probe.started and (facts #> '{usage,start}')::bigint <= probe.ended offset 0
"""
_SAME_RESPONSE = f"""
    select found.* from unnest(
        %(c0)b::bigint[], %(c1)b::bigint[], %(c2)b::bigint[]
    ) as probe (response, started, ended),
    lateral (
        {_SPANS} and facts #> '{{usage,response}}' is not null
        and (facts #> '{{usage,response}}')::bigint = probe.response and {_OVERLAPPING}
    ) as found
"""
_SAME_OUTPUT = f"""
    select found.* from unnest(
        %(c0)b::text[], %(c1)b::bigint[], %(c2)b::bigint[], %(c3)b::bigint[], %(c4)b::bigint[], %(c5)b::bigint[]
    ) as probe (trace_id, output, first_scope, last_scope, started, ended),
    lateral (
        {_SPANS} and facts -> 'usage' is not null and trace_id = probe.trace_id
        and coalesce((facts #> '{{usage,output}}')::bigint, 0) = probe.output
        and (facts #> '{{usage,scope}}')::bigint between probe.first_scope and probe.last_scope and {_OVERLAPPING}
    ) as found
"""


class Neighbours:
    """The stored spans read so far. Each method reads more, and returns the keys that it found."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self.spans: dict[SpanKey, Span] = {}
        self.standings: dict[SpanKey, Standing] = {}

    def read_with_ancestors(self, keys: Collection[SpanKey]) -> set[SpanKey]:
        return self._walk(keys, by="span_id", to="parent_span_id")

    def read_with_descendants(self, keys: Collection[SpanKey]) -> set[SpanKey]:
        return self._walk(keys, by="parent_span_id", to="span_id")

    def read_traces(self, trace_ids: Collection[str]) -> set[SpanKey]:
        return self._read(f"{_SPANS} and trace_id = any(%(ids)b)", ids=list(trace_ids)) if trace_ids else set()

    def read_possible_twins(self, usages: Iterable[tuple[SpanKey, Usage]]) -> set[SpanKey]:
        """Spans at the same time with the same response id, or in the same trace with another tracer's same output."""
        responses: dict[tuple[Any, ...], tuple[int, int]] = {}
        outputs: dict[tuple[Any, ...], tuple[int, int]] = {}
        for key, usage in usages:
            if usage.response is not None:
                _widen(responses, (usage.response,), usage)
            for other_scopes in ((-LATEST, usage.scope - 1), (usage.scope + 1, LATEST - 1)):
                _widen(outputs, (key.trace_id, usage.output or 0, *other_scopes), usage)
        return self._probe(_SAME_RESPONSE, responses) | self._probe(_SAME_OUTPUT, outputs)

    def _walk(self, keys: Collection[SpanKey], **columns: str) -> set[SpanKey]:
        traces, ids = [key.trace_id for key in keys], [key.span_id for key in keys]
        return self._read(_WALK.format(**columns), traces=traces, ids=ids) if keys else set()

    def _probe(self, statement: str, times: Mapping[tuple[Any, ...], tuple[int, int]]) -> set[SpanKey]:
        columns = zip(*((*probe, *between) for probe, between in times.items()), strict=True)
        return self._read(statement, **{f"c{n}": list(values) for n, values in enumerate(columns)}) if times else set()

    def _read(self, statement: str, **parameters: Any) -> set[SpanKey]:
        found = set()
        for trace_id, span_id, parent_span_id, day, facts, standing in self._writer.run(statement, **parameters):
            found.add(key := SpanKey(trace_id, span_id))
            self.spans[key] = Span(parent_span_id, day, _FACTS.decode(facts))
            if standing:
                self.standings[key] = _STANDING.decode(standing)
        return found


def _widen(times: dict[tuple[Any, ...], tuple[int, int]], probe: tuple[Any, ...], usage: Usage) -> None:
    """Spans that look for the same thing share one look-up, or many alike would each read all the others."""
    start, end = times.get(probe, (usage.start, usage.end))
    times[probe] = min(start, usage.start), max(end, usage.end)
