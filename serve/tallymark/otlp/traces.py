"""From one trace's spans to its model calls, each with the facts from which `int_real_calls` tells the real ones.

The result depends on which spans there are, never on the order they came in. Nothing here recurses.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from tallymark.otlp.spans import Labels, Span, Usage

Tokens = tuple[int, int]


class TracedCall(NamedTuple):
    parent_span_id: str | None
    usage: Usage
    labels: Labels
    span_facts: dict[str, Any] | None


@dataclass(slots=True)
class _Node:
    """A span with usage. `above` is its nearest ancestor with usage; `place` and `last_below` count depth first."""

    span_id: str
    parent_span_id: str | None
    usage: Usage
    labels: Labels
    above: "_Node | None"
    place: int
    last_below: int
    same_below: bool = False
    same_beside: bool = False
    totals: dict[str, Tokens] = field(default_factory=dict)

    def add(self, way: str, tokens: Tokens) -> None:
        so_far = self.totals.get(way, (0, 0))
        self.totals[way] = so_far[0] + tokens[0], so_far[1] + tokens[1]


def trace_calls(spans: Mapping[str, Span]) -> dict[str, TracedCall]:
    nodes = _with_usage(spans)
    _find_repeats_below(nodes)
    _find_repeats_beside([node for node in nodes if node.last_below == node.place])
    _add_up(nodes)
    for node in nodes:
        if node.above and node.above.usage.spellings & node.usage.spellings:
            node.usage = _completed(node.usage, node.above.usage)
    return {node.span_id: TracedCall(node.parent_span_id, node.usage, node.labels, _facts(node)) for node in nodes}


def _depth_first(spans: Mapping[str, Span]) -> Iterator[tuple[str, str | None]]:
    """Each span and its parent, parents first. A cycle of parents is cut at one of its members."""
    children: dict[str | None, list[str]] = defaultdict(list)
    for span_id in sorted(spans):
        children[spans[span_id].parent_span_id].append(span_id)
    seen: set[str] = set()
    for start in sorted(spans):
        if start in seen:
            continue
        root, climbed = start, {start}
        while (parent := spans[root].parent_span_id) is not None and parent in spans and parent not in climbed:
            climbed.add(root := parent)
        waiting: list[tuple[str, str | None]] = [(root, None)]
        while waiting:
            span_id, parent = waiting.pop()
            seen.add(span_id)
            yield span_id, parent
            waiting += [(child, span_id) for child in children[span_id] if child != root]


def _with_usage(spans: Mapping[str, Span]) -> list[_Node]:
    nodes: list[_Node] = []
    handed_down: dict[str | None, tuple[Labels, Labels, _Node | None]] = {None: (Labels(), Labels(), None)}
    for span_id, parent in _depth_first(spans):
        span = spans[span_id]
        labels, resource, above = handed_down[parent]
        labels, resource = span.facts.labels.over(labels), span.facts.resource.over(resource)
        if usage := span.facts.usage:
            above = _Node(span_id, span.parent_span_id, usage, labels.over(resource), above, len(nodes), len(nodes))
            nodes.append(above)
        handed_down[span_id] = labels, resource, above
    return nodes


def _find_repeats_below(nodes: list[_Node]) -> None:
    # Descendants follow their ancestor without a gap, so only the next span with the same counts need be looked at.
    next_with: dict[Tokens, int] = {}
    for node in reversed(nodes):
        for tokens in node.usage.spellings:
            node.same_below |= next_with.get(tokens, len(nodes)) <= node.last_below
            next_with[tokens] = node.place
        if node.above:
            node.above.last_below = max(node.above.last_below, node.last_below)


def _find_repeats_beside(leaves: list[_Node]) -> None:
    """Two tracers of one request need not nest. They share the counts, and the response's id or the time."""
    by_response: dict[object, _Node] = {}
    # For each count, the calls of two different tracers that end first, among those that start no earlier.
    ending_first: dict[object, list[_Node]] = defaultdict(list)
    for node in sorted(leaves, key=lambda node: (-node.usage.start, node.usage.end, node.span_id)):
        usage = node.usage
        inner = by_response.get((usage.response, usage.output))
        # Short embeddings often have equal counts by chance.
        groups = [ending_first[tokens, None if usage.output else usage.model] for tokens in sorted(usage.spellings)]
        within = (other for group in groups for other in group if other.usage.end <= usage.end)
        if inner is None or not inner.usage.spellings & usage.spellings:
            inner = next((other for other in within if other.usage.scope != usage.scope), None)
        if inner:
            node.same_beside = True
            inner.usage = _completed(inner.usage, usage)
            continue
        if usage.response is not None:
            by_response[usage.response, usage.output] = node
        for group in groups:
            latest_first = sorted([*group, node], key=lambda each: -each.usage.end)
            group[:] = sorted({each.usage.scope: each for each in latest_first}.values(), key=_end)[:2]


def _end(node: _Node) -> int:
    return node.usage.end


def _add_up(nodes: list[_Node]) -> None:
    """Frameworks total different spans: their own children, the nearest calls, those less embeddings, or all."""
    for node in reversed(nodes):
        if (above := node.above) is None or node.same_beside:
            continue
        tokens = node.usage.tokens
        above.add("nearest", tokens)
        if node.parent_span_id == above.span_id:
            above.add("children", tokens)
        if node.usage.output:
            above.add("with output", tokens)
        above.add("all, once each", node.totals.get("all, once each", (0, 0)))
        if not node.same_below and tokens not in node.totals.values():
            above.add("all, once each", tokens)


def _completed(usage: Usage, other: Usage) -> Usage:
    """One call as two spans saw it: what only the other knew is kept."""
    if other.cached and not usage.cached:
        usage = replace(usage, input=other.input, cache_read=other.cache_read, cache_write=other.cache_write)
    # An agent's span may carry its last call's tokens beside the whole run's cost.
    cost = other.cost if other.is_model_request else None
    return replace(usage, model=usage.model or other.model, cost=usage.cost or cost)


def _facts(node: _Node) -> dict[str, Any] | None:
    if not (node.totals or node.same_below or node.same_beside):
        return None
    totals = sorted(set(node.totals.values()))
    return {
        "is_model_request": node.usage.is_model_request,
        "same_usage_below": node.same_below,
        "same_usage_beside": node.same_beside,
        "output_below": any(tokens_out for _, tokens_out in totals),
        "totals_below": [{"input": tokens_in, "output": tokens_out} for tokens_in, tokens_out in totals],
    }
