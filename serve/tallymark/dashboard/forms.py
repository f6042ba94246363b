"""Forms that change something: reading one, knowing that it came from this site, and what its page needs."""

import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from typing import Any, Literal, Self
from urllib.parse import parse_qsl

import msgspec
from fastapi import Request, Response

from tallymark.dashboard.client import Row
from tallymark.errors import ForbiddenError, TooLargeError

PASS_COOKIE = "tallymark_pass"
REVIEWER_COOKIE = "tallymark_reviewer"
SAVED_COOKIE = "tallymark_saved"
_LARGEST_FORM = 256 * 1024


class Packed(msgspec.Struct):
    """Goes through a hidden field or a cookie unchanged, which raw text with line breaks would not."""

    def pack(self) -> str:
        return urlsafe_b64encode(msgspec.json.encode(self)).decode().rstrip("=")

    @classmethod
    def unpack(cls, text: str | None) -> Self | None:
        try:
            return msgspec.json.decode(urlsafe_b64decode(f"{text}=="), type=cls)
        except (ValueError, msgspec.DecodeError):
            return None


class Change(Packed):
    """A record that a form will send: what it is `about`, and what its page showed, as of which revision."""

    kind: Literal["verdicts", "overrides", "audits", "patterns", "rule-links", "settings"]
    about: dict[str, str | None]
    was: Row
    since: int
    # An Undo has no fields, and puts these back.
    restores: Row | None = None


class Saved(Packed):
    """Tells the next page what was just done."""

    message: str
    undo: Change | None


class Reviewer(Packed):
    name: str


@dataclass(frozen=True)
class Refusal:
    """A form that the API would not take: what was typed in it, and what is wrong."""

    change: Change
    typed: dict[str, str]
    field: str
    reason: str
    # What stands now, if the page was stale.
    standing: Row | None

    @property
    def status(self) -> int:
        return 409 if self.standing else 422


@dataclass(frozen=True)
class Form:
    change: str
    typed: Row
    problems: dict[str, str]


@dataclass(frozen=True)
class Desk:
    """What a reviewer's forms have in common."""

    proof: str
    reviewer: str | None
    saved: Saved | None
    refusal: Refusal | None
    revision: int
    is_admin: bool

    def form(self, kind: Any, was: Row, **about: str | None) -> Form:
        change, values = Change(kind, about, was, self.revision).pack(), {"reviewer": self.reviewer, **was}
        if (refusal := self.refusal) and (refusal.change.kind, refusal.change.about) == (kind, about):
            # A reason that blames no field of the form goes beside its first.
            blamed = refusal.field if refusal.field in refusal.typed else next(iter(was))
            # A field that was left as it was shows its present value, so that saving again keeps another's change.
            untouched = {name for name, value in refusal.change.was.items() if refusal.typed.get(name) == _shown(value)}
            edits = {name: text for name, text in refusal.typed.items() if name not in untouched}
            return Form(change, values | edits, {blamed: refusal.reason})
        return Form(change, values, {})


def _shown(value: object) -> str:
    return "" if value is None else str(value)


def proof_of_origin(request: Request) -> str:
    """Another site can make a browser send the pass, but cannot read it, so it cannot work this out."""
    return hmac.new(request.cookies.get(PASS_COOKIE, "").encode(), b"form", "sha256").hexdigest()


async def read_form(request: Request, *, needs_proof: bool = False) -> dict[str, str]:
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise ForbiddenError("this form was sent from another site")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_FORM:
            raise TooLargeError("the form is too large")
    sent = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    if needs_proof and not hmac.compare_digest(sent.get("proof", "").encode(), proof_of_origin(request).encode()):
        raise ForbiddenError("this form is from another site or an earlier sign-in; go back and reload its page")
    return sent


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int | None = None) -> None:
    # Behind a proxy on another host the service sees plain HTTP. A false header can only make the cookie stricter.
    schemes = (request.url.scheme, request.headers.get("X-Forwarded-Proto", ""), request.headers.get("Origin", ""))
    is_secure = any(each.startswith("https") for each in schemes)
    # Lax, since Strict would withhold the cookie after a link on another site. No link changes anything.
    response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=is_secure)
