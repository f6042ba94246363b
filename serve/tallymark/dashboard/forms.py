"""Every form is posted to the page that it is on, and becomes one record, which is stored unless it is stale."""

import hmac
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import parse_qsl, quote, unquote

import msgspec
from fastapi import Request, Response

from tallymark.dashboard.address import Row
from tallymark.dashboard.rendering import redirect
from tallymark.errors import ConflictError, ForbiddenError, InvalidError, TooLargeError
from tallymark.service.api import writes
from tallymark.service.api.access import Caller
from tallymark.storage.records import BadRecordError
from tallymark.storage.store.links import has_link, withdraw_links
from tallymark.storage.store.standing import StaleError
from tallymark.storage.store.writer import Writer

PASS_COOKIE, NAME_COOKIE, SAVED_COOKIE = "tallymark_pass", "tallymark_name", "tallymark_saved"
_LARGEST_FORM = 256 * 1024
_SECONDS_TO_SHOW_SAVED = 60
_SIGNED = ("verdicts", "overrides", "audits")
# The API's validators speak to programmers.
_PLAIN_WORDS = {
    r"(?:Expected `str` of length <=|String should have at most) (\d+).*": r"this can have at most \1 characters",
    r"(?:Invalid decimal|Input should be a valid (?:decimal|int)|Expected `(?:int|float|dec)).*": "expected a number",
    r"Expected `.*": "this is missing, or is not a value that it can take",
    r"Input should": "this should",
}


class Change(msgspec.Struct):
    """A record that a form will send: what it is `about`, and what its page showed, as of which revision."""

    kind: Literal["verdicts", "overrides", "audits", "patterns", "rule-links", "settings"]
    about: dict[str, str | None]
    was: Row
    since: int | None
    # An Undo has no fields, and puts these back.
    restores: Row | None = None
    is_unmatched: bool = False
    # Whether nobody had linked this rule before, so that an Undo must leave no link of its own.
    is_first_link: bool = False

    def pack(self) -> str:
        """So that it goes through a hidden field or a cookie unchanged, which raw text with line breaks would not."""
        return urlsafe_b64encode(msgspec.json.encode(self)).decode().rstrip("=")

    @classmethod
    def unpack(cls, text: str | None) -> Self | None:
        try:
            return msgspec.json.decode(urlsafe_b64decode(f"{text}=="), type=cls)
        except (ValueError, msgspec.DecodeError):
            return None


class Refusal(NamedTuple):
    """A form that was not stored: what was typed in it, what is wrong, and what stands now if its page was stale."""

    change: Change
    typed: dict[str, str]
    field: str
    reason: str
    standing: Row | None = None


class Desk:
    """What a reviewer's forms have in common. `revision` is the workspace's, from before the page's figures."""

    def __init__(self, request: Request, caller: Caller, revision: int, refusal: Refusal | None) -> None:
        self.revision, self.refusal, self.is_admin = revision, refusal, caller.workspace is None
        self.proof, self.saved = _proof_of_origin(request), Change.unpack(request.cookies.get(SAVED_COOKIE))
        self.reviewer = unquote(request.cookies.get(NAME_COOKIE, "")) or caller.name

    def form(self, kind: Any, was: Row, **about: str | None) -> Row:
        """Its hidden `change`, what is `typed` in its fields, and their `problems`."""
        typed, problems = {"reviewer": self.reviewer, **was}, {}
        if (refusal := self.refusal) and (refusal.change.kind, refusal.change.about) == (kind, about):
            # A reason that blames no field of the form goes beside its first.
            problems[refusal.field if refusal.field in refusal.typed else next(iter(was))] = refusal.reason
            # A field that was left as it was shows its present value, so that saving again keeps another's change.
            shown = {name: "" if value is None else str(value) for name, value in refusal.change.was.items()}
            typed |= {name: text for name, text in refusal.typed.items() if text != shown.get(name)}
        return {"change": Change(kind, about, was, self.revision).pack(), "typed": typed, "problems": problems}


async def save(request: Request, caller: Caller, workspace: str, back: str) -> Response | Refusal:
    typed = await read_form(request)
    if not hmac.compare_digest(typed.get("proof", "").encode(), _proof_of_origin(request).encode()):
        raise ForbiddenError("this form is from another site or an earlier sign-in; go back and reload its page")
    if not (change := Change.unpack(typed.get("change"))):
        raise InvalidError("change: this form does not say what it changes")
    caller.require(change.kind, workspace)
    is_undo = change.restores is not None
    values = change.restores or {name: _value(name, typed.get(name, "")) for name in change.was}
    signature = {name: typed.get(name, "").strip() or None for name in ("note", "reviewer") if change.kind in _SIGNED}
    record = msgspec.json.encode(change.about | values | signature)

    rule = (change.about.get("procedure_id"), change.about.get("rule_id"))

    def store(writer: Writer, _: bytes) -> tuple[writes.Received, bool]:
        is_first_link = change.kind == "rule-links" and not has_link(writer, rule)
        stored = writes.store(writer, record, change.kind, change.was, change.since)
        if change.is_first_link and change.kind == "rule-links":
            withdraw_links(writer, [rule])
        return stored, is_first_link

    try:
        stored, is_first_link = await request.app.state.backend.intake.store(request, workspace, store, has_body=False)
    except StaleError as error:
        return Refusal(change, {} if is_undo else typed, "", "it was changed after your page was drawn", error.values)
    except (InvalidError, ConflictError) as error:
        return Refusal(change, {} if is_undo else typed, *blamed(error))

    now = {name: stored.standing[name] for name in change.was}
    # It tells the next page what was saved, and is that page's Undo. An Undo has none of its own.
    saved = Change(change.kind, change.about, now, stored.revision, None if is_undo else change.was)
    saved.is_unmatched, saved.is_first_link = bool(stored.unmatched), is_first_link
    response = redirect(back)
    set_cookie(request, response, SAVED_COOKIE, saved.pack(), _SECONDS_TO_SHOW_SAVED)
    if reviewer := signature.get("reviewer"):
        set_cookie(request, response, NAME_COOKIE, quote(reviewer))
    return response


def blamed(error: Exception) -> tuple[str, str]:
    """The parameter or field that an error of the API names, and its reason in plain words."""
    name, _, reason = str(error).partition(": ")
    name, reason = (error.field, error.reason) if isinstance(error, BadRecordError) else (name, reason or name)
    for theirs, ours in _PLAIN_WORDS.items():
        reason = re.sub(f"^{theirs}", ours, reason)
    return name, reason


async def read_form(request: Request) -> dict[str, str]:
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise ForbiddenError("this form was sent from another site")
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _LARGEST_FORM:
            raise TooLargeError("the form is too large")
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int | None = None) -> None:
    # Behind a proxy on another host the service sees plain HTTP. A false header can only make the cookie stricter.
    schemes = (request.url.scheme, request.headers.get("X-Forwarded-Proto", ""), request.headers.get("Origin", ""))
    is_secure = any(each.startswith("https") for each in schemes)
    # Lax, since Strict would withhold the cookie after a link on another site. No link changes anything.
    response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=is_secure)


def _proof_of_origin(request: Request) -> str:
    """Another site can make a browser send the pass, but cannot read it, so it cannot work this out."""
    return hmac.new(request.cookies[PASS_COOKIE].encode(), b"form", "sha256").hexdigest()


def _value(name: str, text: str) -> str | bool | None:
    """A blank withdraws what was there. An id is taken as it is, spaces and all."""
    if name in ("correct", "passed"):
        return {"true": True, "false": False}.get(text)
    return (text if name == "previous_rule_id" else text.strip()) or None
