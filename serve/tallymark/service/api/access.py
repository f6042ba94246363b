"""Who is asking, and what they may do."""

import hmac
import re
import secrets
from dataclasses import dataclass, field, replace
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Request

from tallymark.errors import ForbiddenError, UnauthenticatedError
from tallymark.service.api.backend import Backend
from tallymark.storage.store.tokens import Scope, hash_token
from tallymark.storage.store.writer import check_workspace

WORKSPACE = "/v1/workspaces/{ws}"

_REVIEW_KINDS = ("verdicts", "overrides", "audits", "patterns", "rule-links")
# The scopes that may read, or send a kind of record. Anything else needs the scope `write`.
_SCOPES = {"read": ("read", "review")} | dict.fromkeys(_REVIEW_KINDS, ("review", "write"))
_ADMIN_ID = "admin"
_PASS = re.compile(r"tmpass_(?P<token_id>[0-9a-z]+)_[0-9a-f]{64}")
_TOKEN = "select token_id, token_hash, workspace, scope, name from tallymark_raw.tokens where {} = %s"
_LIVE_PASS = "select true from tallymark_raw.passes where pass_hash = %s and expires_at > now()"
_NEW_PASS = """
    with expired as (delete from tallymark_raw.passes where expires_at < now())
    insert into tallymark_raw.passes values (%s, now() + interval '30 days') on conflict do nothing returning true
"""
_END_PASS = "delete from tallymark_raw.passes where pass_hash = %s returning true"


@dataclass(frozen=True)
class Caller:
    token_id: str
    token_hash: bytes = field(repr=False)
    # None is every workspace, and every scope.
    workspace: str | None = None
    scope: Scope | None = None
    name: str | None = None

    @property
    def can_review(self) -> bool:
        """Whether it both reads and sends reviews."""
        return self.scope in (None, "review")

    def require(self, action: str, workspace: str | None) -> None:
        """`action` is `read`, `write`, or the kind of record to be sent. The admin's pass may send settings."""
        scopes = _SCOPES.get(action, ("write",))
        if self.scope not in (None, *scopes) and (action, self.token_id) != ("settings", _ADMIN_ID):
            raise ForbiddenError(f"this token has the scope {self.scope}, and the request needs {' or '.join(scopes)}")
        if self.workspace not in (None, workspace):
            raise ForbiddenError("this token is for another workspace")

    def hash_pass(self, a_pass: str) -> bytes:
        # Keyed by the token, so that changing the admin token ends its passes.
        return hmac.digest(self.token_hash, a_pass.encode(), "sha256")


class Access:
    def __init__(self, backend: Backend, admin_token: str) -> None:
        self._backend = backend
        self._admin = Caller(_ADMIN_ID, hash_token(admin_token))

    async def identify(self, token: str) -> Caller:
        token_hash = hash_token(token)
        if hmac.compare_digest(token_hash, self._admin.token_hash):
            return self._admin
        if holder := await self._holder(token):
            if await self._backend.look_up(_LIVE_PASS, holder.hash_pass(token)):
                return replace(holder, scope="review" if holder.can_review else "read")
        elif caller := await self._find("token_hash", token_hash):
            return caller
        raise UnauthenticatedError("the token is not valid, or has been revoked")

    async def sign_in(self, token: str) -> str:
        """A new pass, for a cookie. It reads and reviews as the token does. Only its hash is stored."""
        # Or a copied cookie could be traded for one that outlives signing out.
        if _PASS.fullmatch(token):
            raise UnauthenticatedError("that is a browser's pass, which is not valid here: sign in with a token")
        caller = await self.identify(token)
        caller.require("read", caller.workspace)
        new_pass = f"tmpass_{caller.token_id}_{secrets.token_hex(32)}"
        await self._backend.look_up(_NEW_PASS, caller.hash_pass(new_pass))
        return new_pass

    async def sign_out(self, a_pass: str) -> None:
        """Ends the pass for every copy of it, on every service."""
        if holder := await self._holder(a_pass):
            await self._backend.look_up(_END_PASS, holder.hash_pass(a_pass))

    async def _holder(self, a_pass: str) -> Caller | None:
        """The token that a pass claims to come from."""
        if not (match := _PASS.fullmatch(a_pass)):
            return None
        return self._admin if match["token_id"] == _ADMIN_ID else await self._find("token_id", match["token_id"])

    async def _find(self, column: str, value: object) -> Caller | None:
        row = await self._backend.look_up(_TOKEN.format(column), value)
        return Caller(*row) if row else None


async def caller_of(request: Request) -> Caller:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise UnauthenticatedError("send a token: Authorization: Bearer TOKEN")
    access: Access = request.app.state.access
    return await access.identify(token.strip())


async def workspace_for(request: Request, action: str) -> str:
    """The workspace in the path, if the caller may do this there."""
    workspace = unquote(request.path_params["ws"])
    (await caller_of(request)).require(action, workspace)
    return check_workspace(workspace)


async def _writable(request: Request) -> str:
    return await workspace_for(request, "write")


WritableWorkspace = Annotated[str, Depends(_writable)]
