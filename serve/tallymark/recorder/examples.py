"""Gives each example that DSPy runs a scope of its own, and remembers an evaluation's for as long as its result."""

import functools
import uuid
import weakref
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

from tallymark.recorder import scopes
from tallymark.recorder.scopes import ActiveScope, Scope


class ExampleRun:
    """One example's turn. DSPy may run a slow one twice, and both belong to it."""

    def __init__(self, example: object) -> None:
        self.example = example
        self.scope = ActiveScope(Scope(), scopes.current.get())
        self.session_id = uuid.uuid4().hex
        self.started_at = datetime.now(UTC)
        self.ended_at: datetime | None = None
        self.has_finished = False

    def __str__(self) -> str:
        return str(self.example)  # DSPy logs the item that failed.

    def run(self, job: Callable[[object], object]) -> object:
        self.started_at = datetime.now(UTC)
        try:
            with scopes.within(self.scope):
                outcome = job(self.example)
            self.has_finished = True
            return outcome
        finally:
            self.ended_at = datetime.now(UTC)


# By id, as a result has no hash; and not on the result, which users copy and pickle.
_runs_by_result: dict[int, list[ExampleRun]] = {}
_evaluating: ContextVar[list[ExampleRun] | None] = ContextVar("tallymark_evaluation", default=None)


def runs_of(result: object) -> list[ExampleRun]:
    """In the order of `result.results`. Empty unless the evaluation ran in this process, after `start()`."""
    return _runs_by_result.get(id(result), [])


@functools.cache
def install() -> None:
    dspy = import_module("dspy")
    executor = import_module("dspy.utils.parallelizer").ParallelExecutor
    execute, evaluate = executor.execute, dspy.Evaluate.__call__

    @functools.wraps(execute)
    def execute_in_scopes(self: object, function: Callable[[object], object], data: Iterable[object]) -> Any:
        runs = [ExampleRun(example) for example in data]
        # An evaluation's first batch is its examples; any later one is the program's own.
        if (evaluated := _evaluating.get()) is not None and not evaluated:
            evaluated += runs
        return execute(self, lambda run: run.run(function), runs)

    @functools.wraps(evaluate)
    def evaluate_and_remember(*args: Any, **kwargs: Any) -> Any:
        runs: list[ExampleRun] = []
        token = _evaluating.set(runs)
        try:
            result = evaluate(*args, **kwargs)
        finally:
            _evaluating.reset(token)
        _runs_by_result[id(result)] = runs
        weakref.finalize(result, _runs_by_result.pop, id(result), None)
        return result

    executor.execute, dspy.Evaluate.__call__ = execute_in_scopes, evaluate_and_remember
    # This optimizer calls the metric on one example after another, with no executor.
    dspy.BootstrapFewShot._bootstrap_one_example = Scope()(dspy.BootstrapFewShot._bootstrap_one_example)
