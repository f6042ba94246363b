"""Who is asking, and what they may do."""

import hmac
import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from tallymark.errors import ForbiddenError, UnauthenticatedError
from tallymark.service.api.backend import Backend
from tallymark.service.api.parameters import Parameters
from tallymark.storage.store.tokens import Scope, delete_pass, hash_token, store_pass
from tallymark.storage.store.writer import check_workspace

router = APIRouter(tags=["service"])

REVIEW_KINDS = frozenset({"verdicts", "overrides", "audits", "patterns", "rule-links"})
# For what a request needs, the scopes that have it.
_ENOUGH: dict[Scope, tuple[Scope, ...]] = {
    "read": ("read", "review"),
    "review": ("review", "write"),
    "write": ("write",),
}
_ADMIN_ID = "admin"
_PASS = re.compile(r"tmpass_(?P<token_id>[0-9a-z]+)_[0-9a-f]{64}")
_TOKEN = "select token_id, token_hash, workspace, scope, name from tallymark_raw.tokens where "
_LIVE_PASS = "select true from tallymark_raw.passes where pass_hash = %s and expires_at > now()"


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

    def require(self, scope: Scope, workspace: str | None) -> None:
        if self.scope not in (None, *_ENOUGH[scope]):
            needed = " or ".join(_ENOUGH[scope])
            raise ForbiddenError(f"this token has the scope {self.scope}, and the request needs {needed}")
        if self.workspace not in (None, workspace):
            raise ForbiddenError("this token is for another workspace")


class Access:
    def __init__(self, backend: Backend, admin_token: str) -> None:
        self._backend = backend
        self._admin = Caller(_ADMIN_ID, hash_token(admin_token))

    async def identify(self, token: str) -> Caller:
        token_hash = hash_token(token)
        if hmac.compare_digest(token_hash, self._admin.token_hash):
            return self._admin
        if holder := await self._holder(token):
            if await self._backend.look_up(_LIVE_PASS, _hash_pass(holder, token)):
                return replace(holder, scope="review" if holder.can_review else "read")
        elif caller := await self._find("token_hash = %s", token_hash):
            return caller
        raise UnauthenticatedError("the token is not valid, or has been revoked")

    async def sign_in(self, token: str) -> str:
        """A new pass, for a cookie. It reads and reviews as the token does. The admin's also sends settings."""
        # Or a copied cookie could be traded for one that outlives signing out.
        if _PASS.fullmatch(token):
            raise UnauthenticatedError("that is a browser's pass, which is not valid here: sign in with a token")
        caller = await self.identify(token)
        caller.require("read", caller.workspace)
        new_pass = f"tmpass_{caller.token_id}_{secrets.token_hex(32)}"
        await self._backend.write(lambda connection: store_pass(connection, _hash_pass(caller, new_pass)))
        return new_pass

    async def sign_out(self, a_pass: str) -> None:
        """Ends the pass for every copy of it, on every service."""
        if holder := await self._holder(a_pass):
            await self._backend.write(lambda connection: delete_pass(connection, _hash_pass(holder, a_pass)))

    async def _holder(self, a_pass: str) -> Caller | None:
        """The token that a pass claims to come from."""
        if not (match := _PASS.fullmatch(a_pass)):
            return None
        return self._admin if match["token_id"] == _ADMIN_ID else await self._find("token_id = %s", match["token_id"])

    async def _find(self, condition: str, value: object) -> Caller | None:
        row = await self._backend.look_up(_TOKEN + condition, value)
        return Caller(*row) if row else None


def _hash_pass(holder: Caller, a_pass: str) -> bytes:
    # Keyed by the token, so that changing the admin token ends its passes.
    return hmac.digest(holder.token_hash, a_pass.encode(), "sha256")


async def _caller(
    request: Request, sent: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
) -> Caller:
    if sent is None:
        raise UnauthenticatedError("send a token: Authorization: Bearer TOKEN")
    access: Access = request.app.state.access
    return await access.identify(sent.credentials)


AnyCaller = Annotated[Caller, Depends(_caller)]
WorkspaceName = Annotated[str, Path(description="The workspace")]


def workspace_open_to(scope: Scope) -> Callable[[Caller, str], Awaitable[str]]:
    async def workspace(caller: AnyCaller, ws: WorkspaceName) -> str:
        caller.require(scope, ws)
        return check_workspace(ws)

    return workspace


def workspace_open_to_send(kind: str) -> Callable[[Caller, str], Awaitable[str]]:
    async def workspace(caller: AnyCaller, ws: WorkspaceName) -> str:
        is_admins_form = kind == "settings" and caller.token_id == _ADMIN_ID
        return await workspace_open_to("review" if kind in REVIEW_KINDS or is_admins_form else "write")(caller, ws)

    return workspace


ReadableWorkspace = Annotated[str, Depends(workspace_open_to("read"))]
WritableWorkspace = Annotated[str, Depends(workspace_open_to("write"))]


class TokenInfo(BaseModel):
    scope: Scope | Literal["admin"]
    workspace: str | None = Field(description="Null for every workspace")
    name: str | None
    can_review: bool = Field(description="Whether it reads, and sends reviews, audits, patterns and rule links")


@router.get("/v1/token")
async def get_token(caller: AnyCaller, _: Annotated[Parameters, Query()]) -> TokenInfo:
    """What the token of this request may do."""
    scope = caller.scope or "admin"
    return TokenInfo(scope=scope, workspace=caller.workspace, name=caller.name, can_review=caller.can_review)
