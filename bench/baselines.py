"""The overview and usage over HTTP, taking turns with DuckDB and ClickHouse."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from bench.engines import Engine, engines
from bench.export import DAYS
from bench.questions import QUESTIONS, Question
from bench.run import Results, Run
from bench.service import Service
from bench.timing import medians_ms
from bench.traffic import live_traffic
from bench.workspaces import END, ZONE, Workspace, window
from tallymark.settings import Settings

WINDOWS = (7, 30, 365)


def against_engines(run: Run) -> Results:
    large, wide, small, zoned = (run.workspaces[label] for label in ("large", "wide", "small", "zoned"))
    with run.serving(refresh_seconds=Settings.model_fields["refresh_seconds"].default) as service:
        with engines(run, large) as loaded:
            yield "large", _race(service, loaded, large)
            yield "large, tz", _race(service, loaded, large, tz=ZONE)
            with live_traffic(service, large) as now:
                times = _race(service, loaded, large, now=now)
            yield "large, live", times
        with engines(run, wide) as loaded:
            yield "wide", _race(service, loaded, wide)
        # These two hold the same records.
        with engines(run, small) as loaded:
            yield "small", _race(service, loaded, small)
            yield "zoned", _race(service, loaded, zoned)


def _race(
    service: Service,
    loaded: dict[str, Engine],
    workspace: Workspace,
    *,
    tz: str | None = None,
    now: Callable[[], datetime] = lambda: END,
) -> dict[str, dict[str, float]]:
    """Milliseconds, by question and window, and by who answered. Only our window follows `now`."""
    zone = {"tz": tz} if tz else {}

    def ask(question: Question, days: int) -> bytes:
        return service.get(workspace.name, question.path, window(days, now()) | zone)

    times = {}
    for name, question in QUESTIONS.items():
        for days in WINDOWS:
            last, span, day = int(END.timestamp()), days * 86_400, DAYS[tz or workspace.zone]
            queries = [
                query.format(prior=last - 2 * span, first=last - span, last=last, day=day) for query in question.queries
            ]
            ours = service.answer(workspace.name, question.path, window(days) | zone)
            works: dict[str, Callable[[], object]] = {"Tallymark": partial(ask, question, days)}
            for engine_name, engine in loaded.items():
                tables = [table.to_pylist() for table in _ask(engine, queries)]
                for what, expected, found in question.pairs(ours, *tables):
                    if found != expected:
                        where = f"{workspace.name}, {name} of {days} days, {what}"
                        raise SystemExit(f"{where}: {engine_name} has {found}, and Tallymark {expected}")
                works[engine_name] = partial(_ask, engine, queries)
            times[f"{name}, {days} days"] = medians_ms(works, runs=11, budget_seconds=3, least_rounds=5)
    return times


def _ask(engine: Engine, queries: list[str]) -> list[Any]:
    return [engine(query) for query in queries]
