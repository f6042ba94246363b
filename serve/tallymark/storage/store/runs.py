"""Tallies of what sessions ran: how often, first when and last when.

They answer "ever" questions (a release's first session, a rule's newest wording) without a scan of history.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tallymark.storage.store.keys import key_of
from tallymark.storage.store.writer import Writer

Moment = tuple[datetime, str]
Subject = tuple[Any, ...]


@dataclass(frozen=True)
class Tally:
    table: str
    columns: str
    source: str
    # True where a row `run` of the source counts towards the row `tally`.
    matches: str


VERSIONS = Tally(
    "version_runs",
    "version_id, agent, release, config_hash, test",
    "sessions",
    "run.version_id = tally.version_id and run.test is not distinct from tally.test",
)
PROCEDURES = Tally(
    "procedure_runs",
    "procedure_id, procedure_name",
    "checks",
    "run.procedure_id = tally.procedure_id and run.procedure_name is not distinct from tally.procedure_name",
)
WORDINGS = Tally(
    "wording_runs",
    "wording_key, release",
    "checks",
    "tally.wording_key = any(run.wording_keys) and run.release is not distinct from tally.release",
)


class Runs:
    """What some sessions ran: for each tally and subject, the moments at which it was run."""

    def __init__(self) -> None:
        self.versions: dict[Subject, list[Moment]] = defaultdict(list)
        self.procedures: dict[Subject, list[Moment]] = defaultdict(list)
        self.rule_sets: dict[tuple[tuple[int, ...], str | None], list[Moment]] = defaultdict(list)

    def add_session(self, moment: Moment, subject: Subject) -> None:
        self.versions[subject].append(moment)

    def add_check(
        self, moment: Moment, procedure_id: str, name: str | None, wording_keys: Iterable[int], release: str | None
    ) -> None:
        self.procedures[procedure_id, name].append(moment)
        self.rule_sets[tuple(wording_keys), release].append(moment)

    def by_tally(self) -> dict[Tally, dict[Subject, list[Moment]]]:
        wordings: dict[Subject, list[Moment]] = defaultdict(list)
        for (wording_keys, release), moments in self.rule_sets.items():
            for wording_key in wording_keys:
                wordings[wording_key, release] += moments
        return {VERSIONS: self.versions, PROCEDURES: self.procedures, WORDINGS: wordings}


def update_runs(writer: Writer, *, added: Runs, removed: Runs) -> None:
    """Call once the sessions' rows have been replaced."""
    for (tally, came), went in zip(added.by_tally().items(), removed.by_tally().values(), strict=True):
        subjects = {key_of(*subject): subject for subject in came.keys() | went.keys()}
        stored = writer.delete(
            tally.table,
            "run_key",
            subjects,
            returning="run_key, runs, first_at, first_session_id, last_at, last_session_id",
        )
        before = {key: (runs, [tuple(ends[:2]), tuple(ends[2:])]) for key, runs, *ends in stored}
        rows, lost_an_end = [], []
        for key, subject in subjects.items():
            runs, ends = before.get(key, (0, []))
            new, gone = came.get(subject, []), went.get(subject, [])
            if runs := runs + len(new) - len(gone):
                first, last = min(ends + new), max(ends + new)
                rows.append((key, *subject, runs, *first, *last))
                if any(end in gone and end not in new for end in (first, last)):
                    lost_an_end.append(key)
        writer.insert(
            tally.table, f"run_key, {tally.columns}, runs, first_at, first_session_id, last_at, last_session_id", rows
        )
        if lost_an_end:
            _find_ends(writer, tally, lost_an_end)
        if tally is WORDINGS:
            no_longer_run = {wording_key for wording_key, _ in went} - {row[1] for row in rows}
            writer.delete_unused("wordings", "wording_key", no_longer_run, used_in=tally.table)


def _find_ends(writer: Writer, tally: Tally, keys: list[int]) -> None:
    """The old ends still bound the runs that are left, so each search starts there and stops at its first hit."""
    search = f"""
        select run.started_at, run.session_id from tallymark_raw.{tally.source} as run
        where run.workspace = %(workspace)s and {tally.matches}
            and run.day between (tally.first_at at time zone 'utc')::date and (tally.last_at at time zone 'utc')::date
    """
    writer.run(
        f"""
        update tallymark_raw.{tally.table} as tally set
            (first_at, first_session_id) = ({search} order by run.day, run.started_at, run.session_id limit 1),
            (last_at, last_session_id) = (
                {search} order by run.day desc, run.started_at desc, run.session_id desc limit 1
            )
        where tally.workspace = %(workspace)s and tally.run_key = any(%(keys)b)
        """,
        keys=keys,
    )
