"""The service's job that follows the inputs: recent days all the time, and older ones a slice at a time."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

import psycopg

from tallymark.errors import TallymarkError
from tallymark.sources.sync import ledger
from tallymark.sources.sync.erasing import delete_erased
from tallymark.sources.sync.reading import Backlog, explain, inputs_of, note_state, older_days, recent_days, remark_on
from tallymark.sources.sync.source import Days, Input, Source
from tallymark.storage.live import LIVE_SCHEMA, live_build
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.locks import Lock, call_lock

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
        return sum(followed.step(connection) for followed in self._followed) > 0


@dataclass
class _Pass:
    """Over all days. It is hurried if a missing row waits for it."""

    began: datetime
    slices: list[Days]
    is_hurried: bool
    seconds: float = 0


class FollowedInput:
    def __init__(self, model: Input, clock: Callable[[], float] = time.monotonic) -> None:
        self._model, self._clock = model, clock
        self._backlog = Backlog()
        self._recent_due = self._last_pass_ended = clock()
        self._last_pass_seconds = 0.0
        self._pass: _Pass | None = None
        self._pass_problem: str | None = None
        self._last_pass_problem: str | None = None
        self._remark: str | None = None
        self._problem: str | None = None
        self._logged_workspaces: set[str] = set()

    def step(self, connection: Connection) -> bool:
        """A short piece of work. True if more is left that should not wait."""
        try:
            source = Source(connection, self._model)
            if self._clock() >= self._recent_due:
                self._read_recent(source)
            self._work_on_pass(source)
        except (TallymarkError, psycopg.Error) as error:
            self._note(connection, None, explain(connection, error))
            return False
        for workspace in self._backlog.bad_workspaces - self._logged_workspaces:
            self._logged_workspaces.add(workspace)
            log.warning("the input %s: refused every row of %.300r, an invalid workspace", self._model.name, workspace)
        return bool(self._backlog or (self._pass and self._pass.is_hurried))

    def _read_recent(self, source: Source) -> None:
        began = self._clock()
        for days in recent_days():
            self._backlog.compare(source, days)
        pause = max(ROUND_SECONDS, _RECENT_PAUSE_FACTOR * (self._clock() - began))
        self._recent_due = began + min(pause, _LONGEST_PAUSE_SECONDS)
        while self._backlog.has_recent_days():
            with self._as_part_of_the_pass(source.connection):
                self._backlog.read_next(source)
        self._remark = remark_on(source)
        self._note(source.connection, source, self._pass_problem or self._last_pass_problem or self._remark)

    def _work_on_pass(self, source: Source) -> None:
        """Compare the next slice and read a day, or end the pass once all that it found is read."""
        connection, backlog = source.connection, self._backlog
        pause = self._last_pass_seconds * (_RECENT_PAUSE_FACTOR if backlog.has_loss else _OLDER_PAUSE_FACTOR)
        if not self._pass and self._clock() >= self._last_pass_ended + min(pause, _LONGEST_PAUSE_SECONDS):
            self._pass = _Pass(source.now(), older_days(connection, self._model.name), backlog.has_loss)
            backlog.has_loss = False
        if self._pass and self._pass.slices:
            began = self._clock()
            with self._as_part_of_the_pass(connection):
                backlog.compare(source, self._pass.slices.pop(0))
                for days in () if self._pass.slices else recent_days():
                    backlog.compare(source, days)
            self._pass.seconds += self._clock() - began
            self._pass.is_hurried |= backlog.has_loss
        if backlog:
            with self._as_part_of_the_pass(connection):
                backlog.read_next(source)
        if self._pass and not self._pass.slices and not backlog:
            self._end_pass(source, self._pass)

    def _end_pass(self, source: Source, ended: _Pass) -> None:
        backlog, problem = self._backlog, self._pass_problem
        self._last_pass_ended, self._last_pass_seconds, self._last_pass_problem = self._clock(), ended.seconds, problem
        self._pass = self._pass_problem = None
        if not problem:
            delete_erased(source, ended.began, backlog.returned, backlog.bad_workspaces)
            backlog.returned.clear()
        self._note(source.connection, None, problem or self._remark, whole=not problem)

    def _note(self, connection: Connection, source: Source | None, problem: str | None, whole: bool = False) -> None:
        note_state(connection, self._model, source, problem, whole)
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
