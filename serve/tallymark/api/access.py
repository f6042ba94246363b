"""Who is asking, and what they may do."""

import hmac
from dataclasses import dataclass, field, replace
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tallymark.api.backend import Backend
from tallymark.errors import ForbiddenError, UnauthenticatedError
from tallymark.store.tokens import Scope, hash_token
from tallymark.store.writer import check_workspace

_ADMIN_ID = "admin"
_PASS_PREFIX = "tmread_"
_TOKEN = "select token_id, token_hash, workspace, scope from tallymark_raw.tokens where "


@dataclass(frozen=True)
class Caller:
    token_id: str
    token_hash: bytes = field(repr=False)
    # None is every workspace, and every scope.
    workspace: str | None = None
    scope: Scope | None = None

    def require(self, scope: Scope, workspace: str | None) -> None:
        if self.scope not in (None, scope):
            raise ForbiddenError(f"this token has the scope {self.scope}, and the request needs {scope}")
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
        if token.startswith(_PASS_PREFIX) and token.isascii() and token.isprintable():
            token_id = token.split("_")[1]
            holder = self._admin if token_id == _ADMIN_ID else await self._find("token_id = %s", token_id)
            if holder and holder.scope != "write" and hmac.compare_digest(token, self.read_pass(holder)):
                return replace(holder, scope="read")
        elif caller := await self._find("token_hash = %s", token_hash):
            return caller
        raise UnauthenticatedError("the token is not valid, or has been revoked")

    def read_pass(self, caller: Caller) -> str:
        """A token for a cookie: it reads what the caller can, does nothing else, and ends with the caller's token."""
        caller.require("read", caller.workspace)
        # Signed with the admin token, or the stored hash in a backup would be enough to make one.
        signature = hmac.digest(self._admin.token_hash, caller.token_hash, "sha256")
        return f"{_PASS_PREFIX}{caller.token_id}_{signature.hex()}"

    async def _find(self, condition: str, value: object) -> Caller | None:
        row = await self._backend.look_up(_TOKEN + condition, value)
        return Caller(*row) if row else None


async def _caller(
    request: Request, sent: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
) -> Caller:
    if sent is None:
        raise UnauthenticatedError("send a token: Authorization: Bearer TOKEN")
    access: Access = request.app.state.access
    return await access.identify(sent.credentials)


AnyCaller = Annotated[Caller, Depends(_caller)]
WorkspaceName = Annotated[str, Path(description="The workspace")]


async def _readable(caller: AnyCaller, ws: WorkspaceName) -> str:
    caller.require("read", ws)
    return check_workspace(ws)


async def _writable(caller: AnyCaller, ws: WorkspaceName) -> str:
    caller.require("write", ws)
    return check_workspace(ws)


ReadableWorkspace = Annotated[str, Depends(_readable)]
WritableWorkspace = Annotated[str, Depends(_writable)]
