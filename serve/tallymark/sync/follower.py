"""The service's job that follows the inputs: recent days all the time, and older ones a slice at a time."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg

from tallymark.answering.live import LIVE_SCHEMA, live_build
from tallymark.errors import TallymarkError
from tallymark.store.connect import Connection
from tallymark.store.locks import Lock, call_lock
from tallymark.sync import ledger
from tallymark.sync.reading import (
    EMPTY,
    Backlog,
    explain,
    inputs_of,
    is_suddenly_empty,
    note_state,
    older_days,
    recent_days,
)
from tallymark.sync.source import Days, Input, Source

log = logging.getLogger("tallymark")

ROUND_SECONDS = 3
# A comparison waits this many times its own length before the next, which bounds its share of one core.
_RECENT_PAUSE_FACTOR, _OLDER_PAUSE_FACTOR = 10, 100
_LONGEST_PAUSE_SECONDS = 30 * 60


class Follower:
    def __init__(self) -> None:
        self._schema: tuple[str] | None = None
        self._followed: list[FollowedInput] = []

    def __call__(self, connection: Connection) -> bool:
        if (schema := connection.execute(LIVE_SCHEMA).fetchone()) != self._schema and (build := live_build(connection)):
            ledger.keep_only(connection, inputs := inputs_of(build))
            self._schema, self._followed = schema, [FollowedInput(model) for model in inputs]
        # Of several services one follows, for as long as its connection lasts.
        if not (self._followed and call_lock(connection, "pg_try_advisory_lock", Lock.FOLLOW)):
            return False
        has_more = [followed.step(connection) for followed in self._followed]
        return any(has_more)


class FollowedInput:
    def __init__(self, model: Input, clock: Callable[[], float] = time.monotonic) -> None:
        self._model, self._clock = model, clock
        self._backlog = Backlog()
        self._recent_due = self._older_due = clock()
        # What is left of the pass over older days that is under way, what it has cost, and what it has met with.
        self._slices: list[Days] | None = None
        self._pass_seconds = 0.0
        self._pass_problem: str | None = None
        self._last_pass_problem: str | None = None
        self._problem: str | None = None
        self._logged_workspaces: set[str] = set()

    def step(self, connection: Connection) -> bool:
        """A short piece of work. True if days are left to read."""
        try:
            source = Source(connection, self._model)
            if self._clock() >= self._recent_due and not self._compare_recent(source):
                return False
            self._work_on_older(source)
            if self._backlog:
                with self._as_part_of_the_pass(connection):
                    self._backlog.read_next(source)
        except (TallymarkError, psycopg.Error) as error:
            self._note(connection, None, explain(connection, error))
            return False
        for workspace in self._backlog.bad_workspaces - self._logged_workspaces:
            self._logged_workspaces.add(workspace)
            log.warning(
                "the input %s: refused every row of %.300r, which is no valid workspace name",
                self._model.name,
                workspace,
            )
        return bool(self._backlog)

    def _compare_recent(self, source: Source) -> bool:
        began = self._clock()
        if is_suddenly_empty(source):
            self._note(source.connection, source, EMPTY)
            return False
        for days in recent_days():
            self._backlog.compare(source, days)
        pause = max(ROUND_SECONDS, _RECENT_PAUSE_FACTOR * (self._clock() - began))
        self._recent_due = began + min(pause, _LONGEST_PAUSE_SECONDS)
        self._note(source.connection, source, self._pass_problem or self._last_pass_problem)
        return True

    def _work_on_older(self, source: Source) -> None:
        """Compare the next slice, or end the pass once all that it found is read."""
        if self._slices is None and self._clock() >= self._older_due:
            self._slices = older_days(source.connection, self._model.name)
        if self._slices:
            began = self._clock()
            with self._as_part_of_the_pass(source.connection):
                self._backlog.compare(source, self._slices.pop(0))
            self._pass_seconds += self._clock() - began
        if self._slices == [] and not self._backlog.has_days_before(recent_days()[0].first):
            self._note(source.connection, None, self._pass_problem, is_whole=not self._pass_problem)
            self._older_due = self._clock() + min(_OLDER_PAUSE_FACTOR * self._pass_seconds, _LONGEST_PAUSE_SECONDS)
            self._last_pass_problem = self._pass_problem
            self._slices, self._pass_seconds, self._pass_problem = None, 0, None

    def _note(self, connection: Connection, source: Source | None, problem: str | None, is_whole: bool = False) -> None:
        note_state(connection, self._model, source, problem, is_whole=is_whole)
        if problem and problem != self._problem:
            log.warning("the input %s: %s", self._model.name, problem)
        self._problem = problem

    @contextmanager
    def _as_part_of_the_pass(self, connection: Connection) -> Iterator[None]:
        """A failure holds up no other day, and is shown until a pass ends without one."""
        try:
            yield
        except psycopg.Error as error:
            self._pass_problem = explain(connection, error)
