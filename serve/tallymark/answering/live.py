"""A build, and the row that says which one is live."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from psycopg import sql

from tallymark.errors import UnavailableError
from tallymark.store.connect import Connection

LIVE_SCHEMA = "select schema_name from tallymark_raw.live_build"
LIVE_BUILD = "select schema_name, fingerprint, queries from tallymark_raw.live_build"
NO_BUILD = "the dbt project has not been built yet: run `tallymark build`"

# What the macro `param` compiles to.
_PARAMETER = re.compile(r"/\*:(\w+)\*/(?:null|'(?:[^']|'')*')/\*:\*/")


@dataclass(frozen=True)
class Query:
    sql: str
    parameters: tuple[str, ...]

    @classmethod
    def from_compiled(cls, compiled: str) -> "Query":
        names = tuple(dict.fromkeys(_PARAMETER.findall(compiled)))
        return cls(_PARAMETER.sub(lambda match: f"${names.index(match[1]) + 1}", compiled), names)

    def arguments(self, values: Mapping[str, Any]) -> list[Any]:
        return [values.get(name) for name in self.parameters]


@dataclass(frozen=True)
class Build:
    schema: str
    fingerprint: str
    compiled: dict[str, str]

    @cached_property
    def queries(self) -> dict[str, Query]:
        return {name: Query.from_compiled(compiled) for name, compiled in self.compiled.items()}

    def with_literals(self, name: str, values: Mapping[str, Any]) -> str:
        """A query with its parameters quoted in, for statements that Citus cannot plan with placeholders."""
        return _PARAMETER.sub(lambda match: sql.Literal(values.get(match[1])).as_string(), self.compiled[name])


def live_build(connection: Connection) -> Build | None:
    row = connection.execute(LIVE_BUILD).fetchone()
    return Build(*row) if row else None


def require_live_build(connection: Connection) -> Build:
    if (build := live_build(connection)) is None:
        raise UnavailableError(NO_BUILD)
    return build
