"""The made-up workspaces that are measured."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from random import Random

from tallymark.sources.demo import STORY, WIDE, Shape, generate
from tallymark.sources.demo.generator import Batch
from tallymark.sources.demo.shape import Record

# Fixed, so that loaded data can be used again; and mid-hour, so that every window has ragged ends.
END = datetime(2026, 12, 15, 14, 23, 11, tzinfo=UTC)
_WITHOUT_EVALS = replace(STORY, has_eval_suite=False)


@dataclass(frozen=True)
class Workspace:
    label: str
    shape: Shape
    sessions: int
    days: int = 365
    customers: int = 400
    more_attributes: Callable[[Random], Record] = lambda _: {}

    @property
    def name(self) -> str:
        return f"{self.label}-{self.sessions}"

    def batches(self) -> Iterator[Batch]:
        draw = Random(1)
        made = generate(self.shape, sessions=self.sessions, days=self.days, end=END, customers=self.customers)
        for kind, records in made:
            for record in records if kind == "sessions" else ():
                record["attributes"] = record.get("attributes", {}) | self.more_attributes(draw)
            yield kind, [records[0] | {"timezone": "UTC"}] if kind == "settings" else records


@dataclass(frozen=True)
class WithHistory(Workspace):
    """Two weeks, after two older months that have this many releases, or nothing unusual."""

    releases: int = 0

    def batches(self) -> Iterator[Batch]:
        yield from super().batches()
        old_sessions, seen, end = 6 * self.sessions * 365 // 1400, 0, END - timedelta(days=self.days + 1)
        for kind, records in generate(_WITHOUT_EVALS, sessions=old_sessions, days=60, end=end, seed=5):
            if kind in ("sessions", "model-calls"):
                for record in records:
                    record.update({key: f"old-{record[key]}" for key in ("call_id", "session_id") if record.get(key)})
                    if kind == "sessions" and self.releases:
                        record["release"], seen = f"0.0.{seen * self.releases // old_sessions}", seen + 1
                yield kind, records


class Paired(Workspace):
    """Each case is run on two releases. The second run has the results of the last case with the same procedures."""

    def batches(self) -> Iterator[Batch]:
        last_checks: dict[tuple[str, ...], list[Record]] = {}
        for kind, records in generate(self.shape, sessions=self.sessions // 2, days=self.days, end=END):
            if kind == "sessions":
                first = [session | {"case_id": session["session_id"], "release": 1} for session in records]
                second = []
                for session in first:
                    procedures = tuple(check["procedure_id"] for check in session["checks"])
                    checks, last_checks[procedures] = last_checks.get(procedures, session["checks"]), session["checks"]
                    second.append(session | {"session_id": f"{session['case_id']}-b", "release": 2, "checks": checks})
                yield from ((kind, first), (kind, second))


def _unique_ids(draw: Random) -> Record:
    return {f"id_{number}": f"{draw.getrandbits(128):032x}" for number in range(16)}


def _rare_names(draw: Random) -> Record:
    return {f"flag_{number}": draw.random() < 0.5 for number in draw.sample(range(8000), 20)}


def workspaces(large: int) -> dict[str, Workspace]:
    small = large // 10
    recent = small * 14 // 365
    every = [
        Workspace("large", STORY, large, customers=50_000),
        Workspace("small", STORY, small),
        Workspace("wide", WIDE, small),
        Workspace("quiet", _WITHOUT_EVALS, 2000, more_attributes=_unique_ids),
        Workspace("names", STORY, recent, 14, more_attributes=_rare_names),
        Paired("paired", _WITHOUT_EVALS, small, days=7),
        WithHistory("plain", STORY, recent, 14),
        WithHistory("releases", STORY, recent, 14, releases=3000),
    ]
    return {workspace.label: workspace for workspace in every}


def window(days: int) -> dict[str, str]:
    return {"window": f"{days}d", "end": END.isoformat()}
