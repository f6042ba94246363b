"""Taking records in, and deleting a session."""

import json
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field, Json

from tallymark.errors import InvalidError, NotFoundError
from tallymark.service.api.access import ReadableWorkspace, WritableWorkspace, workspace_open_to_send
from tallymark.service.api.backend import Backend
from tallymark.service.api.examples import EXAMPLES
from tallymark.service.api.parameters import Parameters
from tallymark.service.api.paths import WORKSPACE, PathId
from tallymark.storage.records import KINDS, Record, parse_batch
from tallymark.storage.records.fields import describe_field
from tallymark.storage.refreshing.corrections import store_and_correct
from tallymark.storage.store.removals import note_deleted_session
from tallymark.storage.store.sessions import delete_sessions
from tallymark.storage.store.standing import EDITED_KINDS, REVISION, require_unchanged, standing
from tallymark.storage.store.writer import Writer

router = APIRouter(prefix=WORKSPACE, tags=["records"])
NoParameters = Annotated[Parameters, Query()]

_references, RECORD_SCHEMAS = msgspec.json.schema_components(
    KINDS.values(), schema_hook=describe_field, ref_template="#/components/schemas/{name}Record"
)


class Received(BaseModel):
    received: int
    ignored_fields: list[str] = Field(description="The names of unknown fields, which are never stored")
    replaced: int = Field(description="How many records took the place of an earlier one")
    unmatched: int | None = Field(None, description="Verdicts, overrides or audits that name nothing stored yet")
    standing: dict[str, Any] | None = Field(None, description="After a conditional write: the `was` of the next")
    revision: int | None = Field(None, description="After a conditional write: the `since` of the next")


class Revision(BaseModel):
    revision: int


class Conditions(Parameters):
    was: Json[dict[str, Any]] | None = Field(None, description="Store the one record only in place of these values")
    since: int | None = Field(None, ge=0, description="And only if nothing was saved in its place after this revision")

    def check(self, writer: Writer, kind: str, records: list[Record]) -> None:
        if kind not in EDITED_KINDS or len(records) != 1:
            raise InvalidError(f"was: a conditional write is one record of {', '.join(EDITED_KINDS)}")
        now, was = standing(writer, kind, records[0]), self.was or {}
        if not was.keys() <= now.values.keys():
            raise InvalidError(f"was: expected only {', '.join(now.values)}")
        require_unchanged(now, was, self.since)


def records_body(kind: str) -> dict[str, Any]:
    """For OpenAPI, since the routes read their bodies themselves."""
    schema = _references[list(KINDS).index(kind)]
    content = {
        "application/json": {
            "schema": {"anyOf": [{"type": "array", "items": schema}, schema]},
            "example": [EXAMPLES[kind]],
        },
        "application/x-ndjson": {"schema": {"type": "string"}, "example": json.dumps(EXAMPLES[kind])},
    }
    return {"requestBody": {"required": True, "content": content}}


def _add_route(kind: str) -> None:
    allowed = Depends(workspace_open_to_send(kind))

    async def send(
        request: Request, ws: Annotated[str, allowed], conditions: Annotated[Conditions, Query()]
    ) -> Received:
        """One JSON object, a JSON array or JSON Lines, gzipped or not. The batch is stored whole or not at all."""

        def store(writer: Writer, body: bytes) -> Received:
            batch = parse_batch(kind, body)
            if is_conditional := conditions != Conditions():
                conditions.check(writer, kind, batch.records)
            stored = store_and_correct(writer, kind, batch.records)
            unmatched = stored.unmatched if kind in ("verdicts", "overrides", "audits") else None
            return Received(
                received=len(batch.records),
                ignored_fields=batch.ignored_fields,
                replaced=stored.replaced,
                unmatched=unmatched,
                standing=standing(writer, kind, batch.records[0]).values if is_conditional else None,
                revision=writer.sequence(1)[0] if is_conditional else None,
            )

        backend: Backend = request.app.state.backend
        return await backend.intake.store(request, ws, store)

    router.post(f"/{kind}", name=f"send {kind}", response_model_exclude_none=True, openapi_extra=records_body(kind))(
        send
    )


for _kind in KINDS:
    _add_route(_kind)


@router.get("/revision")
async def get_revision(request: Request, ws: ReadableWorkspace, _: NoParameters) -> Revision:
    """A number that grows with every write. Read it before the things that a conditional write will change."""
    backend: Backend = request.app.state.backend
    (revision,) = await backend.look_up(REVISION, ws)
    return Revision(revision=revision)


@router.delete("/sessions/{session_id:id}", status_code=204)
async def remove_session(request: Request, ws: WritableWorkspace, session_id: PathId, _: NoParameters) -> None:
    """Removes the session, its checks, overrides and audits. Its calls stay."""

    def delete(writer: Writer, _: bytes) -> None:
        if not delete_sessions(writer, [session_id]):
            raise NotFoundError(f"no session {session_id!r}")
        note_deleted_session(writer, session_id)

    backend: Backend = request.app.state.backend
    await backend.intake.store(request, ws, delete)
