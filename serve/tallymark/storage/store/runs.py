"""Tallies of what sessions ran: how often, first when and last when.

They answer "ever" questions (a release's first session, a rule's newest wording) without a scan of history.
"""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from tallymark.storage.store.keys import key_of
from tallymark.storage.store.writer import Row, Writer

# A session's start and id.
Moment = tuple[datetime, str]
Moments = dict[tuple[Any, ...], list[Moment]]

_COUNTS = "runs, first_at, first_session_id, last_at, last_session_id"


class Tally(NamedTuple):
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
    """What some sessions ran: for each subject of a tally, the moments at which it was run."""

    def __init__(self) -> None:
        self.versions: Moments = defaultdict(list)
        self.procedures: Moments = defaultdict(list)
        # By a check's wording keys and its release.
        self.rule_sets: Moments = defaultdict(list)

    def wordings(self) -> Moments:
        wordings: Moments = defaultdict(list)
        for (wording_keys, release), moments in self.rule_sets.items():
            for wording_key in wording_keys:
                wordings[wording_key, release] += moments
        return wordings


def update_runs(writer: Writer, *, added: Runs, removed: Runs) -> None:
    """Call once the sessions' rows have been replaced."""
    _update(writer, VERSIONS, added.versions, removed.versions)
    _update(writer, PROCEDURES, added.procedures, removed.procedures)
    still_run = _update(writer, WORDINGS, added.wordings(), went := removed.wordings())
    no_longer_run = {wording_key for wording_key, _ in went} - {row[1] for row in still_run}
    writer.delete_unused("wordings", "wording_key", no_longer_run, used_in=WORDINGS.table)


def _update(writer: Writer, tally: Tally, came: Moments, went: Moments) -> list[Row]:
    subjects = {key_of(*subject): subject for subject in came.keys() | went.keys()}
    stored = writer.delete(tally.table, "run_key", subjects, f"run_key, {_COUNTS}")
    before = {key: (runs, [tuple(ends[:2]), tuple(ends[2:])]) for key, runs, *ends in stored}
    rows: list[Row] = []
    lost_an_end = []
    for key, subject in subjects.items():
        runs, ends = before.get(key, (0, []))
        new, gone = came.get(subject, []), went.get(subject, [])
        if runs := runs + len(new) - len(gone):
            first, last = min(ends + new), max(ends + new)
            rows.append((key, *subject, runs, *first, *last))
            if any(end in gone and end not in new for end in (first, last)):
                lost_an_end.append(key)
    writer.insert(tally.table, f"run_key, {tally.columns}, {_COUNTS}", rows)
    if lost_an_end:
        _find_ends(writer, tally, lost_an_end)
    return rows


def _find_ends(writer: Writer, tally: Tally, keys: list[int]) -> None:
    """The old ends still bound the runs that are left, so each search starts there and stops at its first hit."""
    search = f"""
        select run.started_at, run.session_id from tallymark_raw.{tally.source} as run
        where run.workspace = %(workspace)s and {tally.matches}
            and run.day between (tally.first_at at time zone 'utc')::date and (tally.last_at at time zone 'utc')::date
    """
    ends = (
        f"(first_at, first_session_id) = ({search} order by run.day, 1, 2 limit 1),"
        f" (last_at, last_session_id) = ({search} order by run.day desc, 1 desc, 2 desc limit 1)"
    )
    writer.update(f"{tally.table} as tally", ends, "and run_key = any(%(keys)b)", keys=keys)
