"""Gives each example that DSPy runs a scope of its own, and turns an evaluation's into sessions with their calls."""

import functools
import hashlib
import uuid
import weakref
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

import msgspec

from tallymark.client import Client, Received
from tallymark.errors import InvalidError, UnavailableError
from tallymark.recorder import capture, scopes
from tallymark.recorder.hooks import log, wrapping
from tallymark.recorder.records import Record

_FLUSH_SECONDS = 120
_SHOWN_CHARACTERS = 60


class ExampleRun:
    """One example's turn. DSPy may run a slow one twice, and both belong to it."""

    def __init__(self, example: object, has_finished: bool = False) -> None:
        self.example, self.has_finished = example, has_finished
        self.scope = scopes.ActiveScope(scopes.Scope(), scopes.current.get())
        self.sender = capture.sender
        self.session_id = uuid.uuid4().hex
        self.started_at = datetime.now(UTC)
        self.ended_at: datetime | None = None

    def __str__(self) -> str:
        return str(self.example)  # DSPy logs the item that failed.

    def run(self, job: Callable[[object], object]) -> object:
        self.started_at = datetime.now(UTC)
        try:
            with scopes.Within(self.scope):
                outcome = job(self.example)
            self.has_finished = True
            return outcome
        finally:
            self.ended_at = datetime.now(UTC)


# By id, as a result has no hash; and not on the result, which users copy and pickle.
_runs_by_result: dict[int, list[ExampleRun]] = {}
_evaluating: ContextVar[list[ExampleRun] | None] = ContextVar("tallymark_evaluation", default=None)


@functools.cache
def install() -> None:
    dspy = import_module("dspy")

    @wrapping(import_module("dspy.utils.parallelizer").ParallelExecutor, "execute")
    def execute_in_scopes(execute: Any, self: object, function: Callable[..., Any], data: Iterable[object]) -> Any:
        runs = [ExampleRun(example) for example in data]
        # An evaluation's first batch is its examples; any later one is the program's own.
        if (evaluated := _evaluating.get()) is not None and not evaluated:
            evaluated += runs
        return execute(self, lambda run: run.run(function), runs)

    @wrapping(dspy.Evaluate, "__call__")
    def evaluate_and_remember(evaluate: Any, /, *args: Any, **kwargs: Any) -> Any:
        runs: list[ExampleRun] = []
        token = _evaluating.set(runs)
        try:
            result = evaluate(*args, **kwargs)
        finally:
            _evaluating.reset(token)
        _runs_by_result[id(result)] = runs
        weakref.finalize(result, _runs_by_result.pop, id(result), None)
        return result

    # This optimizer calls the metric on one example after another, with no executor.
    dspy.BootstrapFewShot._bootstrap_one_example = scopes.Scope()(dspy.BootstrapFewShot._bootstrap_one_example)


def send_evaluation(
    result: Any,
    *,
    release: str | int | None = None,
    procedure: str = "evaluation",
    agent: str | None = None,
    channel: str | None = None,
    test: str | None = None,
    config: Mapping[str, Any] | None = None,
    attributes: Mapping[str, object] | Callable[[Any], Mapping[str, object]] | None = None,
    case_id: str | Callable[[Any], object] | None = None,
    score_range: tuple[float, float] = (0, 1),
) -> Received:
    """Store a session for each example, and return once they and their calls are stored. Raises if they are not.

    `case_id` is a field of the examples or a function of one; by default, the start and a hash of its inputs.
    `attributes` may be a function of the example too.
    """
    if not hasattr(result, "results"):
        raise InvalidError(f"expected the result of calling a dspy.Evaluate, not a {type(result).__name__}")
    runs = _runs_by_result.get(id(result), [])
    sender = capture.sender or (runs[0].sender if runs else None)
    if [id(run.example) for run in runs] != [id(example) for example, _, _ in result.results]:
        log.warning("Tallymark: These sessions have no calls: the result is not as the recorder saw it made")
        # DSPy gives an example that raised an empty prediction.
        runs = [ExampleRun(example, getattr(said, "_store", None) != {}) for example, said, _ in result.results]
    shared = {"release": release, "agent": agent, "channel": channel, "test": test, "config": config}
    sessions: list[Record] = []
    for position, (run, (example, _, given)) in enumerate(zip(runs, result.results, strict=True), 1):
        score = _scaled(given, score_range, position) if run.has_finished else None
        own_attributes = attributes(example) if callable(attributes) else attributes
        session: Record = {
            "session_id": run.session_id,
            "started_at": run.started_at,
            "ended_at": run.ended_at,
            "status": "checked" if run.has_finished else "failed",
            "case_id": _case_id(example, case_id, position),
            "attributes": {**run.scope.attributes, **(own_attributes or {})},
            "checks": [{"procedure_id": procedure, "score": score}],
        }
        sessions.append(shared | session)
    # Calls first: a gate must not meet sessions whose cost has yet to arrive.
    for run, session in zip(runs, sessions, strict=True):
        run.scope.join_session(run.session_id, session["checks"][0]["score"])
    if sender and not sender.flush(_FLUSH_SECONDS):
        raise UnavailableError(f"the evaluation's calls are not stored yet, so neither is it: {sender.trouble}")
    return (sender.connect() if sender else Client()).send("sessions", sessions)


def _scaled(score: Any, score_range: tuple[float, float], position: int) -> float:
    worst, best = score_range
    if worst == best or not 0 <= (scaled := (float(score) - worst) / (best - worst)) <= 1:
        raise InvalidError(f"example {position}: the score {float(score)} is not within score_range={score_range}")
    return scaled


def _case_id(example: Any, choice: str | Callable[[Any], object] | None, position: int) -> str:
    if choice is None:
        try:
            inputs = example.inputs().toDict()
            digest = hashlib.sha256(msgspec.json.encode(inputs, enc_hook=_dumped, order="sorted")).hexdigest()[:16]
        except (TypeError, ValueError) as error:
            raise InvalidError(f"example {position}: its inputs cannot be hashed ({error}); pass case_id") from None
        # The shortest first, since a long input is mostly context that many examples share.
        texts = sorted((str(value) for _, value in sorted(inputs.items()) if isinstance(value, str | int)), key=len)
        start = " ".join(", ".join(texts).replace("\0", " ").split())[:_SHOWN_CHARACTERS]
        return f"{start} {digest}".strip()
    if (chosen := choice(example) if callable(choice) else example.get(choice)) is None:
        raise InvalidError(f"example {position}: it has no value for case_id={choice!r}")
    return str(chosen)


def _dumped(value: Any) -> object:
    """Never an object's text, which can hold its address and so differ in the next run."""
    for method in ("model_dump", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    raise TypeError(f"a {type(value).__name__} is not JSON")
