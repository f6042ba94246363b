"""Carries the open scope into threads, which Python starts with an empty context."""

import functools
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Thread
from typing import Any

from tallymark.recorder.scopes import current, within


@functools.cache
def install() -> None:
    start = Thread.start
    submit: Callable[..., Future[Any]] = ThreadPoolExecutor.submit

    @functools.wraps(start)
    def start_in_scope(thread: Thread) -> None:
        if (active := current.get()) and thread.ident is None:
            run = thread.run

            @within(active)
            def run_in_scope() -> None:
                vars(thread).pop("run", None)  # Or the thread and this closure would keep each other alive.
                run()

            vars(thread)["run"] = run_in_scope
        start(thread)

    @functools.wraps(submit)
    def submit_in_scope(pool: ThreadPoolExecutor, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if (active := current.get()) is None:
            return submit(pool, job, *args, **kwargs)
        # A worker started here goes on to serve other callers, so the scope goes with the job alone.
        with within(None):
            return submit(pool, within(active)(job), *args, **kwargs)

    Thread.start = start_in_scope  # type: ignore[method-assign, assignment]
    ThreadPoolExecutor.submit = submit_in_scope  # type: ignore[method-assign, assignment]
