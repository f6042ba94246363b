"""Every form is posted to the page that it is on, and becomes one record, which the API takes unless it is stale."""

import json

from fastapi import Request, Response

from tallymark.dashboard import formats
from tallymark.dashboard.client import Api, RefusedError, Row
from tallymark.dashboard.forms import (
    REVIEWER_COOKIE,
    SAVED_COOKIE,
    Change,
    Refusal,
    Reviewer,
    Saved,
    read_form,
    set_cookie,
)
from tallymark.dashboard.signing_in import redirect
from tallymark.errors import InvalidError

_SIGNED = ("verdicts", "overrides", "audits")
_SECONDS_TO_SHOW_SAVED = 60


async def save(request: Request, api: Api, workspace: str, back: str) -> Response | Refusal:
    typed = await read_form(request, needs_proof=True)
    if not (change := Change.unpack(typed.get("change"))):
        raise InvalidError("change: this form does not say what it changes")
    is_undo = change.restores is not None
    values = change.restores or {name: _value(name, typed.get(name, "")) for name in change.was}
    signature = {name: _value(name, typed.get(name, "")) for name in ("note", "reviewer") if change.kind in _SIGNED}
    record = change.about | values | signature
    conditions: Row = {"was": json.dumps(change.was), "since": change.since}
    try:
        answer = await api.send("workspaces", workspace, change.kind, record=record, query=conditions)
    except RefusedError as error:
        if error.status not in (409, 422):
            raise
        reason = "it was changed after your page was drawn" if error.standing else error.reason
        return Refusal(change, {} if is_undo else typed, error.field, reason, error.standing)

    message = "Undone." if is_undo else _describe(change, values)
    if answer.get("unmatched"):
        message += " It matches nothing that the workspace has now."
    response = redirect(back)
    now = {name: answer["standing"][name] for name in change.was}
    saved = Saved(message, None if is_undo else Change(change.kind, change.about, now, answer["revision"], change.was))
    set_cookie(request, response, SAVED_COOKIE, saved.pack(), _SECONDS_TO_SHOW_SAVED)
    if isinstance(reviewer := signature.get("reviewer"), str):
        set_cookie(request, response, REVIEWER_COOKIE, Reviewer(reviewer).pack())
    return response


def _value(name: str, text: str) -> str | bool | None:
    """A blank withdraws what was there. An id is taken as it is, spaces and all."""
    if name in ("correct", "passed"):
        return {"true": True, "false": False}.get(text)
    return (text if name == "previous_rule_id" else text.strip()) or None


def _describe(change: Change, values: Row) -> str:
    match values:
        case {"verdict": str(verdict)}:
            return f"Verdict given: {formats.words(verdict).lower()}."
        case {"correct": bool(correct)}:
            return f"Marked: the checker was {'right' if correct else 'wrong'}."
        case {"passed": bool(passed)}:
            return f"Audited as a {'pass' if passed else 'fail'}."
        case {"previous_rule_id": previous}:
            return "Linked: the wordings count as one rule." if previous else "Unlinked: they count as two rules."
        case {"timezone": _}:
            return "Settings saved."
    return "Withdrawn." if change.kind in _SIGNED else "Name and theme saved."
