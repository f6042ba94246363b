"""Every failure as JSON with a `detail` that names the cause, and holds no SQL or trace."""

import logging
import re
from typing import Any

import psycopg
from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from tallymark.errors import TallymarkError
from tallymark.service.api.answering import described
from tallymark.service.api.middleware import CLIENT_WENT_AWAY
from tallymark.storage.records import BadRecordError
from tallymark.storage.store.connect import first_line
from tallymark.storage.store.standing import StaleError

log = logging.getLogger("tallymark")

FAILURES = (TallymarkError, RequestValidationError, ClientDisconnect, psycopg.Error, Exception)
FAILURE_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 408: {"Connection": "close"}, 503: {"Retry-After": "2"}}


class Failure(BaseModel):
    """`position`, `field` and `reason` are there when a record is at fault. `position` counts from 1."""

    detail: str
    position: int | None = None
    field: str | None = None
    reason: str | None = None
    standing: dict[str, Any] | None = Field(None, description="What stands now, when a conditional write is refused")


def explain(error: Exception) -> tuple[int, str]:
    """The status and the detail."""
    match error:
        case TallymarkError():
            return error.status, str(error)
        case RequestValidationError():
            return 422, described(error.errors(), depth=1)
        case ClientDisconnect():
            return CLIENT_WENT_AWAY, "the client went away"
        case psycopg.errors.InvalidParameterValue() if zone := re.match(r'time zone "(.+)" not', first_line(error)):
            return 422, f"tz: PostgreSQL lacks {zone[1]!r}: update its time zones, or choose another"
    if isinstance(error, psycopg.Error):
        log.warning("database: %s", first_line(error))
    match error:
        case psycopg.errors.QueryCanceled():
            return 503, "the query ran past the statement timeout; it will be faster once the rollups are refreshed"
        case psycopg.errors.LockNotAvailable():
            return 503, "the database is busy"
        case psycopg.errors.DiskFull():
            return 503, "the database's disk is full"
        case psycopg.OperationalError() | psycopg.InterfaceError() | psycopg.errors.ReadOnlySqlTransaction():
            return 503, "the database is not available"
    return 500, "an internal error; the service's log has the cause"


async def respond(_: Request, error: Exception) -> JSONResponse:
    status, detail = explain(error)
    body: dict[str, Any] = {"detail": detail}
    if isinstance(error, BadRecordError):
        body |= {"position": error.position, "field": error.field, "reason": error.reason}
    if isinstance(error, StaleError):
        body["standing"] = error.values
    return JSONResponse(body, status, FAILURE_HEADERS.get(status))
