"""Reading the stored spans that new ones bear on: those above them, below them, and beside them in time."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec

from tallymark.sources.otlp.spans import Facts, Span, SpanKey
from tallymark.sources.otlp.traces import Standing
from tallymark.sources.otlp.usage import Usage
from tallymark.sources.otlp.wire import LATEST
from tallymark.storage.store.writer import Writer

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

    def read_possible_twins(self, usages: Collection[Usage]) -> set[SpanKey]:
        """Spans at the same time with the same response id, or with another tracer's same output."""
        responses = [((each.response, -LATEST, LATEST - 1), each) for each in usages if each.response is not None]
        outputs = [
            ((each.output or 0, *other_scopes), each)
            for each in usages
            for other_scopes in ((-LATEST, each.scope - 1), (each.scope + 1, LATEST - 1))
        ]
        return self._probe(_RESPONSE, responses) | self._probe(_OUTPUT, outputs)

    def _walk(self, keys: Collection[SpanKey], **columns: str) -> set[SpanKey]:
        traces, ids = [key.trace_id for key in keys], [key.span_id for key in keys]
        return self._read(_WALK.format(**columns), traces=traces, ids=ids) if keys else set()

    def _probe(self, same: str, wanted: Iterable[tuple[tuple[int, ...], Usage]]) -> set[SpanKey]:
        # Spans that look for the same thing share one look-up, or many alike would each read all the others.
        times: dict[tuple[int, ...], tuple[int, int]] = {}
        for probe, usage in wanted:
            start, end = times.get(probe, (usage.start, usage.end))
            times[probe] = min(start, usage.start), max(end, usage.end)
        columns = zip(*((*probe, *between) for probe, between in times.items()), strict=True)
        arrays = {f"c{n}": list(values) for n, values in enumerate(columns)}
        return self._read(_AT_THE_SAME_TIME.replace("SAME", same), **arrays) if times else set()

    def _read(self, statement: str, **parameters: Any) -> set[SpanKey]:
        found = set()
        for trace_id, span_id, parent_span_id, day, facts, standing in self._writer.run(statement, **parameters):
            found.add(key := SpanKey(trace_id, span_id))
            self.spans[key] = Span(parent_span_id, day, _FACTS.decode(facts))
            if standing:
                self.standings[key] = _STANDING.decode(standing)
        return found
