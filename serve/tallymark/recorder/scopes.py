"""Names the session and purpose of the calls made inside a block, and scores them."""

import functools
import inspect
import math
import re
from collections import deque
from collections.abc import AsyncGenerator, Callable, Generator, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ContextDecorator
from contextvars import ContextVar
from threading import Thread
from typing import Any, TypeVar, cast

from tallymark.errors import InvalidError
from tallymark.recorder.hooks import log, logged, wrapping
from tallymark.recorder.records import Record

Function = TypeVar("Function", bound=Callable[..., Any])
Store = Callable[[list[Record]], None]

# Bounds the memory of a scope that stays open for a server's whole life.
_SCORABLE_CALLS = 100_000
_MAX_ATTRIBUTES = 32
_STORABLE = re.compile(r"[^\x00\ud800-\udfff]+")

current: ContextVar["ActiveScope | None"] = ContextVar("tallymark_scope", default=None)


class Scope(ContextDecorator):
    """A `with` block or decorator that labels model calls. What it leaves out comes from the scope around it."""

    def __init__(
        self,
        *,
        session_id: object = None,
        purpose: str | None = None,
        shadow: bool | None = None,
        attributes: Mapping[str, object] | None = None,
    ) -> None:
        names = {"session_id": session_id, "purpose": purpose}
        self.labels: Record = {field: _storable(field, name) for field, name in names.items() if name is not None}
        # A value of None stays, to hide the value of the scope around.
        self.attributes: Record = {}
        with logged("Attributes left off"):
            for key, value in (attributes or {}).items():
                if name := _storable("An attribute", key, longest=64):
                    self.attributes[name] = _storable_value(name, value)
        if shadow is not None:
            self.labels["is_shadow"] = bool(shadow)

    def __enter__(self) -> "ActiveScope":
        active = ActiveScope(self, current.get())
        current.set(active)
        return active

    def __exit__(self, *exception: object) -> None:
        # No reset token: threads may share a Scope, and a generator may be closed in another context.
        for active in _outwards(current.get()):
            if active.scope is self:
                current.set(active.parent)
                return

    def __call__(self, function: Function) -> Function:
        async def coroutine(*args: Any, **kwargs: Any) -> Any:
            with self:
                return await function(*args, **kwargs)

        def generator(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            steps, running = function(*args, **kwargs), Within(ActiveScope(self, current.get()))
            advance, value = steps.send, None
            while True:
                try:
                    with running:
                        item = advance(value)
                except StopIteration as end:
                    return end.value
                try:
                    advance, value = steps.send, (yield item)
                except BaseException as thrown:
                    advance, value = steps.throw, thrown

        async def async_generator(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, Any]:
            steps, running = function(*args, **kwargs), Within(ActiveScope(self, current.get()))
            advance, value = steps.asend, None
            while True:
                try:
                    with running:
                        item = await advance(value)
                except StopAsyncIteration:
                    return
                try:
                    advance, value = steps.asend, (yield item)
                except BaseException as thrown:
                    advance, value = steps.athrow, thrown

        wrapper: Callable[..., Any] = super().__call__(function)
        if inspect.iscoroutinefunction(function):
            wrapper = coroutine
        elif inspect.isgeneratorfunction(function):
            wrapper = generator
        elif inspect.isasyncgenfunction(function):
            wrapper = async_generator
        return cast(Function, functools.wraps(function)(wrapper))


class ActiveScope:
    """One run of a scope, and the calls made in it."""

    def __init__(self, scope: Scope, parent: "ActiveScope | None") -> None:
        self.scope, self.parent = scope, parent
        self._labels: Record = (parent._labels if parent else {}) | scope.labels
        merged = (parent.attributes if parent else {}) | scope.attributes
        given = [(name, value) for name, value in merged.items() if value is not None]
        if len(given) > _MAX_ATTRIBUTES:
            log.warning("Tallymark: Attributes left off: a call has at most %d", _MAX_ATTRIBUTES)
        self.attributes: Record = dict(given[:_MAX_ATTRIBUTES])
        self._score: float | None = None
        self._joined: Record = {}
        self._calls: deque[tuple[ActiveScope, Record, Store]] = deque(maxlen=_SCORABLE_CALLS)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the labels and the score, without the calls."""
        return ActiveScope, (self.scope, self.parent), {"_score": self._score, "_joined": self._joined}

    def score(self, quality: float) -> None:
        """Give this scope's calls a quality from 0 to 1, during the block or after. An inner scope's score wins."""
        with logged("Score ignored"):
            if not 0 <= float(quality) <= 1:
                raise InvalidError(f"a quality score is from 0 to 1, not {quality}")
            self._score = float(quality)
            self._store_again()

    def join_session(self, session_id: str, quality: float | None) -> None:
        """Move the calls to this session, whatever an inner scope named, and score those that have no score."""
        self._joined = {"session_id": session_id}
        self._score = quality if self._score is None else self._score
        self._store_again()

    def _store_again(self) -> None:
        again: dict[Store, list[Record]] = {}
        for origin, call, store in self._calls.copy():
            again.setdefault(store, []).append(origin._labelled(call))
        # The service replaces a call that arrives again under its id.
        for store, calls in again.items():
            store(calls)

    def record(self, call: Record, store: Store) -> None:
        labelled = self._labelled(call)
        store([labelled])
        for active in _outwards(self):
            active._calls.append((self, call, store))
        if self._labelled(call) != labelled:  # Another thread gave a score meanwhile.
            store([self._labelled(call)])

    def _labelled(self, call: Record) -> Record:
        quality = next((active._score for active in _outwards(self) if active._score is not None), None)
        joined = next((active._joined for active in _outwards(self) if active._joined), {})
        return call | self._labels | joined | {"attributes": self.attributes or None, "quality_score": quality}


class Within(ContextDecorator):
    """Puts a scope in force for a block or a call. Entered again, it goes on in the scope that was left open.

    So a generator keeps its scope while it runs, and its consumer is outside it while it is paused.
    """

    def __init__(self, active: ActiveScope | None) -> None:
        self._inside = active

    def __enter__(self) -> None:
        self._outside = current.get()
        current.set(self._inside)

    def __exit__(self, *exception: object) -> None:
        self._inside = current.get()
        current.set(self._outside)


def score(quality: float) -> None:
    """Score the innermost open scope."""
    if active := current.get():
        active.score(quality)
    else:
        log.warning("Tallymark: Score ignored: no scope is open")


def _outwards(active: ActiveScope | None) -> Iterator[ActiveScope]:
    while active:
        yield active
        active = active.parent


def _storable(label: str, value: object, longest: int = 256) -> str | None:
    """What the service would refuse is left off, so that the call's cost still counts."""
    with logged(f"{label} left off"):
        name = str(getattr(value, "value", value))  # An enum member stands for its value.
        if len(name) > longest or not _STORABLE.fullmatch(name):
            raise InvalidError(f"it must be 1 to {longest} characters of text, without NUL")
        return name
    return None


def _storable_value(name: str, value: Any) -> object:
    if hasattr(value, "tolist"):  # NumPy's
        value = value.tolist()
    if value is None or value == "":
        return None
    if type(value) in (bool, float) and math.isfinite(value):
        return value
    if isinstance(value, Mapping | list | tuple | set):
        log.warning("Tallymark: Attribute %s left off: it must be a text, a number or a boolean", name)
        return None
    return _storable(f"Attribute {name}", value)


@functools.cache
def follow_into_threads() -> None:
    """Carries the open scope into threads, which Python starts with an empty context, and into pools' jobs."""

    @wrapping(Thread, "start")
    def start_in_scope(start: Any, thread: Thread) -> None:
        if (active := current.get()) and thread.ident is None:
            run = thread.run

            @Within(active)
            def run_in_scope() -> None:
                vars(thread).pop("run", None)  # Or the thread and this closure would keep each other alive.
                run()

            vars(thread)["run"] = run_in_scope
        start(thread)

    def submit_in_scope(submit: Any, pool: object, /, *job: Any, **kwargs: Any) -> Any:
        if (active := current.get()) is None:
            return submit(pool, *job, **kwargs)
        # A worker started here goes on to serve other callers, so the scope goes with the job alone.
        with Within(None):
            return submit(pool, _run_within, active, *job, **kwargs)

    wrapping(ThreadPoolExecutor, "submit")(submit_in_scope)
    wrapping(ProcessPoolExecutor, "submit")(submit_in_scope)


def _run_within(active: ActiveScope, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    with Within(active):
        return job(*args, **kwargs)
