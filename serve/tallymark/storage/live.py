"""A build, and the row that says which one is live."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec
import psycopg
from psycopg.types.json import set_json_loads

from tallymark.errors import InvalidError, NotFoundError, UnavailableError
from tallymark.storage.store.connect import Connection, routing, set_for_reading

LIVE_SCHEMA = "select schema_name from tallymark_raw.live_build"
LIVE_BUILD = "select schema_name, fingerprint, queries from tallymark_raw.live_build"
REFUSALS = {404: NotFoundError, 422: InvalidError}
NO_BUILD = "the dbt project has not been built yet: run `tallymark build`"

# What the macro `param` compiles to.
_PARAMETER = re.compile(r"/\*:(\w+)\*/(?:null|'(?:[^']|'')*')/\*:\*/")
# And the macro `when_given`.
_OPTIONAL = re.compile(r"/\*\?([\w ]+)\*/(.*?)/\*\?\1\*/", re.DOTALL)


class Parameter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """As an endpoint's YAML declares it. With `[]` after its type, it can be given several times."""

    type: Annotated[str, msgspec.Meta(pattern=r"^(text|int|numeric|boolean|date|timestamptz|jsonb)(\[\])?$")]
    description: str | None = None
    default: Any = None
    required: bool = False
    min: int | float | None = None
    max: int | float | None = None
    values: tuple[str | int, ...] = ()
    form: str | None = None


@dataclass(frozen=True)
class Model:
    """A model that the service runs. `response` is the JSON Schema of an endpoint's answer."""

    kind: Literal["endpoint", "query", "alert", "input"]
    sql: str
    description: str = ""
    meta: dict[str, Any] = field(default_factory=dict)
    response: dict[str, Any] = field(default_factory=dict)
    parameters: dict[str, Parameter] = field(default_factory=dict)
    cannot_apply: tuple[str, ...] = ()

    def bind(self, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
        """The statement, with placeholders for a raw cursor, and its arguments."""
        statement, names = _with_placeholders(self.sql, frozenset(k for k, v in values.items() if v is not None))
        return statement, [values[name] for name in names]


@dataclass(frozen=True)
class Build:
    schema: str
    fingerprint: str
    models: dict[str, Model]
    is_distributed: bool = False

    @classmethod
    def from_row(cls, schema: str, fingerprint: str, contents: dict[str, Any]) -> "Build":
        return msgspec.convert({**contents, "schema": schema, "fingerprint": fingerprint}, cls)

    def endpoint(self, name: str) -> Model:
        if name not in self.models:
            raise NotFoundError(f"the dbt project has no endpoint {name.removeprefix('queries/')!r}")
        return self.models[name]

    def read(self, connection: Connection, model: Model, values: Mapping[str, Any], seconds: float) -> list[Any]:
        """A model's rows, with the numbers in JSON exact. 0 `seconds` is no limit."""
        with connection.transaction(), psycopg.RawCursor(connection) as cursor:
            set_json_loads(_exact_json, cursor)
            cursor.execute(set_for_reading("local", seconds), prepare=False)
            if self.is_distributed:
                cursor.execute(routing(values["workspace"]))
            return cursor.execute(*model.bind(values), prepare=not self.is_distributed).fetchall()

    def answer(self, connection: Connection, endpoint: str, values: Mapping[str, Any], seconds: float = 0) -> Any:
        """What the API would answer or raise."""
        [(status, body)] = self.read(connection, self.endpoint(endpoint), values, seconds)
        if status != 200:
            raise REFUSALS[status](body["detail"])
        return body

    def of_kind(self, kind: str) -> dict[str, Model]:
        return {name: model for name, model in self.models.items() if model.kind == kind}


def _exact_json(text: str | bytes) -> Any:
    """One function for all reads, since psycopg keeps a class for good for each that it is given."""
    return json.loads(text, parse_float=Decimal)


@lru_cache(maxsize=256)
def _with_placeholders(compiled: str, given: frozenset[str]) -> tuple[str, list[str]]:
    """A parameter that is not given becomes null, so that the planner drops all that depends on it."""
    while _OPTIONAL.search(compiled):
        compiled = _OPTIONAL.sub(lambda found: "" if given.isdisjoint(found[1].split()) else found[2], compiled)
    names = sorted(given.intersection(_PARAMETER.findall(compiled)))
    places = {name: f"${place}" for place, name in enumerate(names, 1)}
    return _PARAMETER.sub(lambda found: places.get(found[1], "null"), compiled), names


def live_build(connection: Connection) -> Build | None:
    row = connection.execute(LIVE_BUILD).fetchone()
    return Build.from_row(*row) if row else None


def require_live_build(connection: Connection) -> Build:
    if (build := live_build(connection)) is None:
        raise UnavailableError(NO_BUILD)
    return build


def live_fingerprint(connection: Connection) -> str | None:
    row = connection.execute(
        "select fingerprint from tallymark_raw.live_build where to_regnamespace(schema_name) is not null"
    ).fetchone()
    return str(row[0]) if row else None
