"""Taking records in, asking beforehand what they would erase or repeat, and deleting a session."""

import json
from functools import partial
from typing import Annotated, Any, Literal
from urllib.parse import unquote

import msgspec
import psycopg
from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field, Json

from tallymark.errors import InvalidError, NotFoundError
from tallymark.service.api.access import WORKSPACE, WritableWorkspace, workspace_for
from tallymark.service.api.endpoints import checked_ids
from tallymark.service.api.examples import EXAMPLES
from tallymark.service.api.parameters import Parameters
from tallymark.storage.records import KINDS, parse_batch
from tallymark.storage.records.fields import describe_field
from tallymark.storage.records.identity import IDENTIFYING
from tallymark.storage.refreshing.corrections import store_and_correct
from tallymark.storage.store.ownership import SESSION_REVIEWS, note_deleted_session
from tallymark.storage.store.repeats import find_collisions
from tallymark.storage.store.sessions import delete_sessions
from tallymark.storage.store.standing import EDITED_KINDS, REVISION, StaleError, standing
from tallymark.storage.store.writer import Writer

router = APIRouter(prefix=WORKSPACE, tags=["records"])
NoParameters = Annotated[Parameters, Query()]

_references, RECORD_SCHEMAS = msgspec.json.schema_components(
    KINDS.values(), schema_hook=describe_field, ref_template="#/components/schemas/{name}Record"
)


class Conditions(Parameters):
    was: Json[dict[str, Any]] | None = Field(None, description="Store the one record only in place of these values")
    since: int | None = Field(None, ge=0, description="And only if nothing was saved in its place after this revision")


class Received(BaseModel):
    received: int
    ignored_fields: list[str] = Field(description="The names of unknown fields, which are never stored")
    replaced: int = Field(description="How many records took the place of an earlier one")
    unmatched: int | None = Field(None, description="Verdicts, overrides or audits that name nothing stored yet")
    standing: dict[str, Any] | None = Field(None, description="After a conditional write: the `was` of the next")
    revision: int | None = Field(None, description="After a conditional write: the `since` of the next")


class Collisions(BaseModel):
    received: int = 0
    positions: list[int] = Field([], description="From 1: the records whose id a different stored record has")
    repeats: dict[str, list[int]] = Field({}, description="By cause, the calls that are stored under another id")


def store(writer: Writer, body: bytes, kind: str, was: dict[str, Any] | None, since: int | None) -> Received:
    batch = parse_batch(kind, body)
    if is_conditional := (was, since) != (None, None):
        if kind not in EDITED_KINDS or len(batch.records) != 1:
            raise InvalidError(f"was: a conditional write is one record of {', '.join(EDITED_KINDS)}")
        now = standing(writer, kind, batch.records[0], since)
        if not set(was or ()) <= now.keys():
            raise InvalidError(f"was: expected only {', '.join(now)}")
        if now | (was or {}) != now:
            raise StaleError(now)
    stored = store_and_correct(writer, kind, batch.records)
    return Received(
        received=len(batch.records),
        ignored_fields=batch.ignored_fields,
        replaced=stored.replaced,
        unmatched=stored.unmatched if kind in ("verdicts", "overrides", "audits") else None,
        standing=standing(writer, kind, batch.records[0]) if is_conditional else None,
        revision=writer.sequence(1)[0] if is_conditional else None,
    )


def _add_routes(kind: str, schema: dict[str, Any]) -> None:
    async def allowed(request: Request) -> str:
        return await workspace_for(request, kind)

    async def send(request: Request, ws: Annotated[str, Depends(allowed)], only: Annotated[Conditions, Query()]) -> Any:
        """One JSON object, a JSON array or JSON Lines, gzipped or not. The batch is stored whole or not at all."""
        # A condition, and its answer, show what is stored.
        if (only.was, only.since) != (None, None):
            await workspace_for(request, "read")
        work = partial(store, kind=kind, was=only.was, since=only.since)
        return await request.app.state.backend.intake.store(request, ws, work)

    async def find(request: Request, ws: WritableWorkspace, _: NoParameters) -> Collisions:
        """Takes records as a write does, and stores nothing. The answer holds no stored value."""
        answer = Collisions()

        def look_up(writer: Writer, body: bytes) -> None:
            records = parse_batch(kind, body).records
            found = find_collisions(writer, kind, records)
            answer.received, answer.positions, answer.repeats = len(records), found.pop("id"), found
            # Or asking would make the workspace.
            raise psycopg.Rollback

        await request.app.state.backend.intake.store(request, ws, look_up)
        return answer

    # The routes read their bodies themselves, so FastAPI cannot describe those.
    one_or_more = {"anyOf": [{"type": "array", "items": schema}, schema]}
    content = {
        "application/json": {"schema": one_or_more, "example": [EXAMPLES[kind]]},
        "application/x-ndjson": {"schema": {"type": "string"}, "example": json.dumps(EXAMPLES[kind])},
    }
    post = partial(router.post, openapi_extra={"requestBody": {"required": True, "content": content}})
    post(f"/{kind}", name=f"send {kind}", response_model=Received, response_model_exclude_none=True)(send)
    if kind in IDENTIFYING:
        post(f"/collisions/{kind}", name=f"find colliding {kind}")(find)


for _kind, _schema in zip(KINDS, _references, strict=True):
    _add_routes(_kind, _schema)


@router.get("/revision")
async def get_revision(request: Request, _: NoParameters) -> dict[Literal["revision"], int]:
    """A number that grows with every write. Read it before the things that a conditional write will change."""
    (revision,) = await request.app.state.backend.look_up(REVISION, await workspace_for(request, "read"))
    return {"revision": revision}


@router.delete("/sessions/{session_id}", status_code=204)
async def remove_session(request: Request, ws: WritableWorkspace, _: NoParameters) -> None:
    """Removes the session, its checks, overrides and audits. Its calls stay."""
    [session_id] = checked_ids({"session_id": unquote(request.path_params["session_id"])}).values()

    def delete(writer: Writer, _: bytes) -> None:
        # Reviews outlast a session that was erased in an input's table.
        has_reviews = any(writer.has(table, "and session_id = %(id)s", id=session_id) for table in SESSION_REVIEWS)
        if not delete_sessions(writer, [session_id]) and not has_reviews:
            raise NotFoundError(f"no session {session_id!r}")
        note_deleted_session(writer, session_id)

    await request.app.state.backend.intake.store(request, ws, delete)
