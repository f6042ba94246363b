"""Workspace tokens. Only a hash of each is stored."""

import hashlib
import secrets
from typing import Any, Literal

from psycopg.rows import namedtuple_row

from tallymark.errors import NotFoundError
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.writer import check_workspace

Scope = Literal["read", "review", "write"]


def hash_token(token: str) -> bytes:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).digest()


def create_token(connection: Connection, workspace: str, scope: Scope, name: str | None = None) -> str:
    token_id = secrets.token_hex(6)
    token = f"tm_{token_id}_{secrets.token_hex(32)}"
    connection.execute(
        "insert into tallymark_raw.tokens (token_id, token_hash, workspace, scope, name) values (%s, %s, %s, %s, %s)",
        [token_id, hash_token(token), check_workspace(workspace), scope, name],
    )
    return token


def list_tokens(connection: Connection, workspace: str | None = None) -> list[Any]:
    select = (
        "select token_id, workspace, scope, name, created_at from tallymark_raw.tokens"
        " where workspace = coalesce(%s, workspace) order by created_at"
    )
    return connection.cursor(row_factory=namedtuple_row).execute(select, [workspace]).fetchall()


def revoke_token(connection: Connection, id_or_token: str) -> None:
    deleted = connection.execute(
        "with revoked as (delete from tallymark_raw.tokens where token_id = %s or token_hash = %s returning token_hash)"
        " insert into tallymark_raw.revoked_tokens select token_hash from revoked",
        [id_or_token[:12], hash_token(id_or_token)],
    )
    if not deleted.rowcount:
        raise NotFoundError("no such token: `tallymark token list` shows their ids")
