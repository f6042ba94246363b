"""Gives each DSPy model call a usage tracker of its own, and records what DSPy reports to it.

One tracker around a whole program would miss calls, as DSPy's workers get deep copies of it, and
would switch off `Prediction.get_lm_usage()`.
"""

import functools
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

from tallymark.errors import UnavailableError
from tallymark.recorder import scopes
from tallymark.recorder.faults import logged
from tallymark.recorder.records import model_name, system_prompt_hash, token_counts
from tallymark.recorder.sender import Sender

sender: Sender | None = None


class _CallTracker:
    """Stands in for DSPy's usage tracker during one call, and passes every entry on to the user's own."""

    def __init__(self, outer: Any) -> None:
        self.caller = outer if isinstance(outer, _CallTracker) else None
        self.users: Any = self.caller.users if self.caller else outer
        # A `track_usage()` opened during the call rolls up into this.
        self.usage_data = getattr(self.users, "usage_data", defaultdict(list))
        self.entries: list[tuple[str, object]] = []
        self.candidates: list[object] = []
        self.delegated: list[dict[str, int]] = []

    def add_usage(self, lm: str, usage_entry: object) -> None:
        self.entries += [(lm, usage) for usage in self.candidates or [usage_entry]]
        self.candidates = []
        if self.users:
            self.users.add_usage(lm, usage_entry)

    def billed(self) -> list[tuple[str, dict[str, int]]]:
        """Each request's model and tokens, less those only passed up from an LM that this one called."""
        counted = [(model, token_counts(usage)) for model, usage in self.entries]
        if self.caller:
            self.caller.delegated += [tokens for _, tokens in counted]
        return [(model, tokens) for model, tokens in counted if tokens not in self.delegated]


@functools.cache
def install() -> None:
    try:
        dspy = import_module("dspy")
        experimental = import_module("dspy.experimental")
        execution: Any = import_module("dspy.clients.execution")
    except ImportError as error:
        raise UnavailableError("DSPy 3.4 or later is needed: pip install 'tallymark[dspy]'") from error

    # In DSPy 3.4, Jev's client is not an LM.
    for client in filter(None, [dspy.BaseLM, getattr(experimental, "TypeSafe", None)]):
        _wrap_calls(client, dspy.settings)
    execution.combine = _keeping_candidates(execution.combine, dspy.settings)


def _wrap_calls(client: Any, settings: Any) -> None:
    call, acall = client.__call__, client.acall

    @functools.wraps(call)
    def recorded_call(lm: object, /, *args: Any, **kwargs: Any) -> Any:
        with _recording(settings, args, kwargs):
            return call(lm, *args, **kwargs)

    @functools.wraps(acall)
    async def recorded_acall(lm: object, /, *args: Any, **kwargs: Any) -> Any:
        with _recording(settings, args, kwargs):
            return await acall(lm, *args, **kwargs)

    client.__call__, client.acall = recorded_call, recorded_acall


def _keeping_candidates(combine: Callable[..., Any], settings: Any) -> Callable[..., Any]:
    """DSPy adds the requests of an `n=3` call into one entry, which could reach a price tier that none of them did."""

    @functools.wraps(combine)
    def combine_and_keep(results: list[Any], **kwargs: Any) -> Any:
        if isinstance(tracker := settings.usage_tracker, _CallTracker):
            with logged("Candidates recorded as one call"):
                tracker.candidates = [result.usage for result in results]
        return combine(results, **kwargs)

    return combine_and_keep


@contextmanager
def _recording(settings: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Iterator[None]:
    if (destination := sender) is None:
        yield
        return
    tracker, scope = _CallTracker(settings.usage_tracker), scopes.current.get()
    called_at, began = datetime.now(UTC), time.perf_counter()
    try:
        with settings.context(usage_tracker=tracker):
            yield
    finally:  # A call that fails or is cancelled may still have been billed.
        with logged("Call not recorded"):
            latency_ms = int((time.perf_counter() - began) * 1000)
            requests = tracker.billed()
            for model, tokens in requests:
                call = {
                    "call_id": uuid.uuid4().hex,
                    "called_at": called_at.isoformat(),
                    "model": model_name(model),
                    "input_hash": system_prompt_hash(args, kwargs),
                    "latency_ms": latency_ms if len(requests) == 1 else None,
                    **tokens,
                }
                if scope:
                    scope.record(call, destination.store)
                else:
                    destination.store([call])
