"""Asking, before a write, whether it would erase other records or repeat them."""

from typing import Annotated

import psycopg
from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from tallymark.service.api.access import WritableWorkspace
from tallymark.service.api.backend import Backend
from tallymark.service.api.parameters import Parameters
from tallymark.service.api.paths import WORKSPACE
from tallymark.service.api.writes import records_body
from tallymark.storage.records import parse_batch
from tallymark.storage.records.identity import IDENTIFYING
from tallymark.storage.store.collisions import find_collisions
from tallymark.storage.store.writer import Writer

router = APIRouter(prefix=WORKSPACE, tags=["records"])


class Collisions(BaseModel):
    received: int = 0
    positions: list[int] = Field([], description="From 1: the records whose id a different stored record has")
    repeats: dict[str, list[int]] = Field({}, description="By cause, the calls that are stored under another id")


def _add_route(kind: str) -> None:
    async def find(request: Request, ws: WritableWorkspace, _: Annotated[Parameters, Query()]) -> Collisions:
        """Takes records as a write does, and stores nothing. The answer holds no stored value."""
        answer = Collisions()

        def look_up(writer: Writer, body: bytes) -> None:
            records = parse_batch(kind, body).records
            found = find_collisions(writer, kind, records)
            answer.received, answer.positions, answer.repeats = len(records), found.pop("id"), found
            # Or asking would make the workspace.
            raise psycopg.Rollback

        backend: Backend = request.app.state.backend
        await backend.intake.store(request, ws, look_up)
        return answer

    router.post(f"/collisions/{kind}", name=f"find colliding {kind}", openapi_extra=records_body(kind))(find)


for _kind in IDENTIFYING:
    _add_route(_kind)
