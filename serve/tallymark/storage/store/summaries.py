"""Two logs of one agent's run: the summary in one is stored for what its replies lack, and the other's may have it."""

from collections.abc import Mapping, Sequence
from typing import Any

from psycopg.rows import class_row

from tallymark.storage.records.identity import family
from tallymark.storage.records.spend import ModelCall
from tallymark.storage.store.keys import grouped
from tallymark.storage.store.writer import Writer

_COLUMNS = "min(call_id) as call_id, min(called_at) as called_at, session_id, model, is_aggregate, requests"
_OF_OTHER_LOGS = """
    and session_id = any(%(sessions)b) and call_id not in (select unnest(%(ids)b::text[])) and covers_until is null
    and (starts_with(call_id, 'msg_') or is_aggregate and output_tokens > 0)
    group by session_id, model, is_aggregate, requests
"""


def in_a_summary(writer: Writer, calls: Sequence[ModelCall], stored: Mapping[str, Any]) -> set[str]:
    """The replies and summaries that would count twice. `stored` has the counts of the ids that are taken."""
    lines = grouped((call for call in calls if call.session_id and _part(call)), lambda call: call.call_id)
    if not (sent := [max(each, key=lambda call: call.output_tokens or 0) for each in lines.values()]):
        return set()
    sessions = list({str(call.session_id) for call in sent})
    found = writer.select("model_calls", _COLUMNS, _OF_OTHER_LOGS, sessions=sessions, ids=list(map(str, lines)))
    found.row_factory = class_row(ModelCall)
    others = {_place(call, _part(call)) for call in found}

    def growth(call: ModelCall) -> int:
        return (call.output_tokens or 0) - (stored[call.call_id]["output_tokens"] or 0)

    known = [call for call in sent if call.call_id in stored and _part(call) == "reply"]
    others |= {_place(call, "longer reply") for call in known if growth(call) < 0}
    holders = {"reply": "whole", "whole": "reply", "rest": "longer reply"}
    new = {call.call_id for call in sent if call.call_id not in stored and _place(call, holders[_part(call)]) in others}
    return new | {call.call_id for call in known if growth(call) > 0 and _place(call, "rest") in others}


def _part(call: ModelCall) -> str:
    """A summary is the `rest` of a model's replies, or its `whole` use where the log has none of them."""
    if call.is_aggregate and not call.covers_until:
        return {0: "rest", None: "whole"}.get(call.requests, "")
    return "reply" if call.call_id.startswith("msg_") else ""


def _place(call: ModelCall, part: str) -> tuple[str, str, str]:
    return str(call.session_id), family(call.model or ""), part
