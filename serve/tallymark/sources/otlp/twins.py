"""Two tracers of one request need not nest, nor share a trace. This finds the spans that repeat another.

Whether a span repeats one depends only on those that overlap it or share a unique response, so no others are read.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping

from tallymark.sources.otlp.spans import SpanKey
from tallymark.sources.otlp.usage import Usage

Ranked = list[tuple[SpanKey, Usage]]

_SECOND = 10**9


def find_twins(leaves: Mapping[SpanKey, Usage]) -> dict[SpanKey, SpanKey]:
    """For each span that repeats another, the one it gives way to: one with tokens, and then the innermost.

    A span is listed before the one it gives way to, so what it knows can be passed along.
    """
    ranked = sorted(
        leaves.items(), key=lambda item: (-item[1].start, item[1].end, item[1].tokens[1], item[1].scope, item[0])
    )
    better = dict(_with_same_counts(ranked)) | dict(_with_same_response(ranked))
    best_first = sorted(ranked, key=lambda item: not item[1].has_tokens)
    return {key: better[key] for key, _ in reversed(best_first) if key in better}


def _with_same_response(ranked: Ranked) -> Iterator[tuple[SpanKey, SpanKey]]:
    """Spans with one response id and model whose times overlap. Some servers give every response the same id."""
    starting_next: dict[Hashable, tuple[SpanKey, Usage]] = {}
    for key, usage in ranked:
        kinds = [True] if usage.has_tokens else [False, True]
        for mark in [(response, has_tokens) for has_tokens in kinds for response in sorted(usage.responses)]:
            if (later := starting_next.get(mark)) and _overlap(usage, later[1]):
                yield key, later[0]
        starting_next.update({(response, usage.has_tokens): (key, usage) for response in usage.responses})
    # A span without tokens also gives way to one with tokens that began before it.
    ending_last: dict[Hashable, tuple[SpanKey, Usage]] = {}
    for key, usage in reversed(ranked):
        for response in sorted(usage.responses):
            earlier = ending_last.get(response)
            if usage.has_tokens and (earlier is None or earlier[1].end < usage.end):
                ending_last[response] = key, usage
            elif not usage.has_tokens and earlier and _overlap(earlier[1], usage):
                yield key, earlier[0]


def _overlap(earlier: Usage, later: Usage) -> bool:
    return (
        (earlier.is_response_unique and later.is_response_unique)
        or later.start < earlier.end
        or later.start == earlier.start
    )


def _with_same_counts(ranked: Ranked) -> Iterator[tuple[SpanKey, SpanKey]]:
    """Spans with the same counts, and the same trace or model, where another tracer's lies within the first's time."""
    # For each mark, the spans of two different tracers that end first, among those that start no earlier.
    ending_first: dict[Hashable, Ranked] = defaultdict(list)
    for key, usage in ranked:
        # Short embeddings often have equal counts by chance, and requests without usage have none to go by.
        model = None if usage.output else min(usage.models)
        counts: list[Hashable] = [*sorted(usage.spellings)] or [usage.error is None]
        places = [*(("any trace", name) for name in sorted(usage.models)), (key.trace_id, model)]
        for group in (ending_first[place, each] for place in places for each in counts):
            yield from ((key, its) for its, other in group if _repeats(usage, other, its.trace_id == key.trace_id))
            latest_first = sorted([*group, (key, usage)], key=lambda item: -item[1].end)
            by_scope = {item[1].scope: item for item in latest_first}
            group[:] = sorted(by_scope.values(), key=lambda item: item[1].end)[:2]


def _repeats(outer: Usage, inner: Usage, is_one_trace: bool) -> bool:
    if inner.end > outer.end or inner.scope == outer.scope:
        return False
    is_as_long = max(inner.start - outer.start, outer.end - inner.end) <= _SECOND
    return is_one_trace or (None in (outer.response, inner.response) and bool(outer.output or is_as_long))
