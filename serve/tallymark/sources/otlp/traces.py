"""From spans to model calls, each with the facts from which `int_real_calls` tells the real ones.

Which spans count never depends on the order they came in. Only part of a trace need be at hand:
each span keeps sums over those below it, and the sums stand in for the spans that were not read. Nothing recurses.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from tallymark.sources.otlp.spans import NO_LABELS, Labels, Span, SpanKey
from tallymark.sources.otlp.twins import find_twins
from tallymark.sources.otlp.usage import Usage
from tallymark.storage.store.keys import grouped

# Frameworks total different spans: the nearest calls, their own children, those less embeddings, or all.
_WAYS = ("nearest", "with twins", "children", "with output", "all")
_REPEATS, _CALLS, _ANY_REQUEST = "repeats", "calls", "any request"


class Standing(msgspec.Struct, frozen=True, omit_defaults=True):
    """What was worked out for a span with usage, and is stored beside it."""

    sums: dict[str, int] = {}
    twin_in: Literal["this trace", "another trace"] | None = None
    # A hash of its call as last written.
    written: int = 0


class TracedCall(NamedTuple):
    parent_span_id: str | None
    usage: Usage
    labels: Labels
    span_facts: dict[str, Any] | None


@dataclass(slots=True)
class _Node:
    """A span with usage. `above` is its nearest ancestor with tokens, and `around` its nearest with any usage."""

    key: SpanKey
    parent_span_id: str | None
    usage: Usage
    labels: Labels
    above: "_Node | None"
    around: "_Node | None"
    standing: Standing
    sums: Counter[str] = field(default_factory=Counter)


def unread_sums(spans: Mapping[SpanKey, Span], stored: Mapping[SpanKey, Standing]) -> dict[SpanKey, Counter[str]]:
    """The part of each stored sum that comes from spans which are not among these."""
    nodes = _nodes(spans, stored)
    for node in nodes:
        _hand_up(node, node.standing.sums)
    return {node.key: Counter(node.standing.sums) - node.sums for node in nodes}


def trace_calls(
    spans: Mapping[SpanKey, Span],
    stored: Mapping[SpanKey, Standing],
    unread: Mapping[SpanKey, Counter[str]],
    with_all_twins: Collection[SpanKey],
) -> Iterator[tuple[SpanKey, Standing, TracedCall]]:
    """`spans` holds each span's ancestors. A call that may have a twin beyond them is left as it is."""
    nodes = _nodes(spans, stored)
    for node in nodes:
        node.sums.update(unread.get(node.key, ()))
    leaves = {node.key: node for node in nodes if not node.sums}
    twins = find_twins({key: node.usage for key, node in leaves.items()})
    for node in reversed(nodes):
        if node.key in with_all_twins:
            twin = twins.get(node.key)
            twin_in = twin and ("this trace" if twin.trace_id == node.key.trace_id else "another trace")
            node.standing = replace(node.standing, twin_in=twin_in)
        _hand_up(node, node.sums)
    usages = _completed_from_above(nodes)
    for key, better in twins.items():
        usages[better] = usages[better].completed_by(usages[key])
        leaves[better].labels = leaves[better].labels.over(leaves[key].labels)
    for node in nodes:
        if node.key in with_all_twins or node.key not in leaves:
            call = TracedCall(node.parent_span_id, usages[node.key], node.labels, _facts(node))
            yield node.key, replace(node.standing, sums=dict(+node.sums)), call


def _depth_first(spans: Mapping[SpanKey, Span]) -> Iterator[tuple[SpanKey, SpanKey | None]]:
    """Each span and its parent, parents first. A cycle of parents is cut at its greatest id."""
    parents = {key: SpanKey(key.trace_id, span.parent_span_id or "") for key, span in spans.items()}
    children = grouped(parents, parents.get)
    seen: set[SpanKey] = set()
    for start in spans:
        if start in seen:
            continue
        climbed, root = {start: 0}, start
        while parents[root] in spans and parents[root] not in climbed:
            climbed[root := parents[root]] = len(climbed)
        if parents[root] in climbed:
            root = max(list(climbed)[climbed[parents[root]] :])
        waiting: list[tuple[SpanKey, SpanKey | None]] = [(root, None)]
        while waiting:
            key, above = waiting.pop()
            seen.add(key)
            yield key, above
            waiting += [(child, key) for child in children[key] if child != root]


def _nodes(spans: Mapping[SpanKey, Span], stored: Mapping[SpanKey, Standing]) -> list[_Node]:
    nodes: list[_Node] = []
    handed_down: dict[SpanKey | None, tuple[Labels, Labels, _Node | None, _Node | None]]
    handed_down = {None: (NO_LABELS, NO_LABELS, None, None)}
    for key, parent in _depth_first(spans):
        span = spans[key]
        labels, resource, above, around = handed_down[parent]
        labels, resource = span.facts.labels.over(labels), span.facts.resource.over(resource)
        if usage := span.facts.usage:
            standing = stored.get(key, Standing())
            around = _Node(key, span.parent_span_id, usage, labels.over(resource), above, around, standing)
            above = around if usage.has_tokens else above
            nodes.append(around)
        handed_down[key] = labels, resource, above, around
    _count_below(nodes)
    return nodes


def _marks(usage: Usage) -> set[Hashable]:
    """What a span has in common with another of the same call."""
    return {*usage.spellings, *usage.responses} if usage.has_tokens else {_ANY_REQUEST}


def _count_below(nodes: list[_Node]) -> None:
    """Counts the calls below each span, and how often they repeat it. Any request repeats one without tokens."""
    seen: Counter[Hashable] = Counter()
    for node, following in zip_longest(nodes, nodes[1:]):
        seen.update({*_marks(node.usage), _ANY_REQUEST})
        if node.above and node.usage.has_tokens:
            node.above.sums[_CALLS] += 1
        still_open = following.around if following else None
        if still_open is node:
            node.sums[_REPEATS] -= sum(seen[mark] for mark in _marks(node.usage))
            continue
        # Descendants follow their ancestor without a gap, so what was seen since then lies below it.
        ended = node.around
        while ended and ended is not still_open:
            ended.sums[_REPEATS] += sum(seen[mark] for mark in _marks(ended.usage))
            ended.sums = +ended.sums
            ended = ended.around


def _hand_up(node: _Node, sums: Mapping[str, int]) -> None:
    """Adds a span, which has these sums below it, to the sums of the one above."""
    if (above := node.above) is None or not node.usage.has_tokens:
        return
    tokens, totals = node.usage.tokens, _totals(sums)
    parts = [("with twins", tokens)]
    if node.standing.twin_in != "this trace":
        counts_in = {
            "nearest": True,
            "children": node.parent_span_id == above.key.span_id,
            "with output": bool(node.usage.output),
            "all": not sums.get(_REPEATS) and tokens not in totals.values(),
        }
        parts += [(way, tokens) for way, counts in counts_in.items() if counts] + [("all", totals.get("all", (0, 0)))]
    for way, (tokens_in, tokens_out) in parts:
        above.sums.update({f"{way} in": tokens_in, f"{way} out": tokens_out})


def _totals(sums: Mapping[str, int]) -> dict[str, tuple[int, int]]:
    totals = {way: (sums.get(f"{way} in", 0), sums.get(f"{way} out", 0)) for way in _WAYS} if sums else {}
    return {way: tokens for way, tokens in totals.items() if any(tokens)}


def _completed_from_above(nodes: list[_Node]) -> dict[SpanKey, Usage]:
    usages: dict[SpanKey, Usage] = {}
    for node in nodes:
        usage = node.usage
        if outer := node.above if usage.has_tokens else node.around:
            other = usages[outer.key]
            if _marks(usage) & (_marks(other) if other.is_model_request else other.spellings):
                # A gateway's span may be about its last call, an answer from its cache, and lie above earlier ones.
                usage = usage.completed_by(replace(other, cost=other.cost or None))
        usages[node.key] = usage
    return usages


def _facts(node: _Node) -> dict[str, Any] | None:
    usage, above = node.usage, node.above
    is_told_above = (
        not (usage.has_tokens or usage.error)
        and above is not None
        and above.usage.is_model_request
        and bool(usage.model is None or usage.models & above.usage.models)
    )
    if not (node.sums or node.standing.twin_in or is_told_above):
        return None
    totals = sorted(set(_totals(node.sums).values()))
    # Whether it is a call above others, or their sum while some are missing, cannot be known.
    own_in, own_out = usage.tokens
    has_room = any(tokens_in <= own_in and min(own_out, 1) <= tokens_out <= own_out for tokens_in, tokens_out in totals)
    may_be_a_sum = has_room and usage.is_model_request and not node.sums[_REPEATS] and usage.tokens not in totals
    return ({"may_include_below": True} if may_be_a_sum else {}) | {
        "is_model_request": usage.is_model_request,
        "same_usage_below": node.sums[_REPEATS] > 0,
        "same_usage_beside": node.standing.twin_in is not None,
        "usage_above": is_told_above,
        "output_below": any(tokens_out for _, tokens_out in totals),
        "totals_below": [{"input": tokens_in, "output": tokens_out} for tokens_in, tokens_out in totals],
    }
