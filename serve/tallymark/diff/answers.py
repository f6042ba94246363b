"""Asking two builds the same questions, of one snapshot of the data."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import psycopg

from tallymark.answering.live import Build
from tallymark.answering.reading import Reader
from tallymark.diff.changes import Change, changes
from tallymark.errors import InvalidError, NotFoundError, TallymarkError
from tallymark.operations.removal import has_workspace
from tallymark.store.connect import AsyncConnection, Connection, connection_options, first_line

_WHOLE_WORKSPACE = ("report", "compare_releases", "usage", "cost_insights", "estimate")


@dataclass
class Asker:
    connection: AsyncConnection
    readers: Mapping[str, Reader]
    values: Mapping[str, Any]
    found: dict[str, list[Change]] = field(default_factory=dict)

    async def ask_everything(self) -> None:
        overviews = await self._ask("overview")
        for endpoint in _WHOLE_WORKSPACE:
            await self._ask(endpoint)
        for test in _listed(await self._ask("compare_versions"), "tests", "name"):
            await self._ask("compare_versions", test=test)
        for procedure in _listed(overviews, "scoreboard", "procedure_id"):
            for rule_id in _listed(await self._ask("procedure", procedure=procedure), "rules", "rule_id"):
                await self._ask("rule", procedure=procedure, rule_id=rule_id)

    async def _ask(self, endpoint: str, **subject: str) -> list[Any]:
        answers = [await self._answer(side, endpoint, subject) for side in self.readers]
        if changed := list(changes(*answers)):
            self.found[" ".join([endpoint, *subject.values()])] = changed
        return answers

    async def _answer(self, side: str, endpoint: str, subject: dict[str, str]) -> Any:
        try:
            body = await self.readers[side].answer(self.connection, endpoint, {**self.values, **subject})
        except (NotFoundError, InvalidError) as refusal:
            return f"({refusal.status}: {refusal})"
        except KeyError:
            return "(no such endpoint)"
        except psycopg.Error as error:
            raise TallymarkError(f"{endpoint} failed in the {side} build: {first_line(error)}") from None
        return json.loads(body, parse_float=Decimal)


def workspaces_with_data(connection: Connection, asked: list[str] | None, window: Mapping[str, Any]) -> list[str]:
    """Of those asked for, or of all, the ones with records on a day of the window."""
    for workspace in asked or ():
        if not has_workspace(connection, workspace):
            raise NotFoundError(f"no workspace {workspace!r}")
    rows = connection.execute("select workspace from tallymark_raw.workspaces order by workspace")
    return [workspace for (workspace,) in rows if not asked or workspace in asked]


async def find_changes(
    url: str, live: Build, edited: Build, workspace: str, window: Mapping[str, Any], timeout_seconds: float
) -> dict[str, list[Change]]:
    """For each answer that differs, how."""
    readers = {
        side: Reader(timeout_seconds=timeout_seconds, pinned=build)
        for side, build in (("live", live), ("edited", edited))
    }
    async with await psycopg.AsyncConnection.connect(**connection_options(url)) as connection:
        await connection.set_isolation_level(psycopg.IsolationLevel.REPEATABLE_READ)
        async with connection.transaction():
            asker = Asker(connection, readers, {**window, "workspace": workspace})
            await asker.ask_everything()
    return asker.found


def _listed(answers: list[Any], rows: str, key: str) -> list[str]:
    """What either side lists, since an edit can add a row or take one away."""
    return sorted({row[key] for answer in answers if isinstance(answer, dict) for row in answer.get(rows, ())})
