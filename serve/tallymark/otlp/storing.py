"""Storing spans, and bringing the calls of their traces up to date."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from tallymark.otlp.spans import Facts, ReadSpan, Span, as_call
from tallymark.otlp.traces import TracedCall, trace_calls
from tallymark.records.fields import as_json
from tallymark.store.changes import mark_calls
from tallymark.store.spend import store_calls
from tallymark.store.writer import Writer

Traces = dict[str, dict[str, Span]]

_FACTS = msgspec.json.Decoder(Facts)


def store_spans(writer: Writer, spans: Sequence[ReadSpan]) -> None:
    """Only what differs is written, so a retried export changes no call and makes no rollup stale."""
    stored = _stored_traces(writer, {each.trace_id for each in spans})
    latest = {(each.trace_id, each.span_id): each for each in spans}
    new = [each for each in latest.values() if stored[each.trace_id].get(each.span_id) != each.span]
    if not new:
        return
    traces = {trace_id: dict(stored[trace_id]) for trace_id in {each.trace_id for each in new}}
    for each in new:
        traces[each.trace_id][each.span_id] = each.span
    _write_spans(writer, new, stored)
    _write_calls(writer, _calls({trace_id: stored[trace_id] for trace_id in traces}), _calls(traces))


def _stored_traces(writer: Writer, trace_ids: Iterable[str]) -> Traces:
    rows = writer.run(
        "select trace_id, span_id, parent_span_id, facts::text from tallymark_raw.spans"
        " where workspace = %(workspace)s and trace_id = any(%(ids)b)",
        ids=list(trace_ids),
    )
    traces: Traces = defaultdict(dict)
    for trace_id, span_id, parent_span_id, facts in rows:
        traces[trace_id][span_id] = Span(parent_span_id, _FACTS.decode(facts))
    return traces


def _write_spans(writer: Writer, spans: list[ReadSpan], stored: Traces) -> None:
    replaced: dict[str, list[str]] = defaultdict(list)
    for each in spans:
        if each.span_id in stored[each.trace_id]:
            replaced[each.trace_id].append(each.span_id)
    for trace_id, span_ids in replaced.items():
        writer.run(
            "delete from tallymark_raw.spans"
            " where workspace = %(workspace)s and trace_id = %(trace_id)s and span_id = any(%(ids)b)",
            trace_id=trace_id,
            ids=span_ids,
        )
    rows = [
        (trace_id, span_id, started_at.date(), span.parent_span_id, msgspec.json.encode(span.facts).decode())
        for trace_id, span_id, started_at, span in spans
    ]
    writer.insert("spans", "trace_id, span_id, day, parent_span_id, facts", rows)


def _calls(traces: Traces) -> dict[str, TracedCall]:
    return {
        f"{trace_id}-{span_id}": call
        for trace_id, spans in traces.items()
        for span_id, call in trace_calls(spans).items()
    }


def _write_calls(writer: Writer, before: dict[str, TracedCall], after: dict[str, TracedCall]) -> None:
    if gone := before.keys() - after.keys():
        deleted = writer.delete("model_calls", "call_id", gone, returning="session_id, called_at")
        mark_calls(writer, [(session_id, called_at) for session_id, called_at in deleted])
    if changed := {call_id: call for call_id, call in after.items() if before.get(call_id) != call}:
        columns = {
            call_id: (*call_id.split("-"), call.parent_span_id, as_json(call.span_facts))
            for call_id, call in changed.items()
        }
        store_calls(writer, [as_call(call_id, call.usage, call.labels) for call_id, call in changed.items()], columns)
