"""The made-up workspaces that are measured."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import count

from tallymark.demo import STORY, WIDE, Shape, generate
from tallymark.demo.generator import Batch
from tallymark.demo.shape import Record

# Fixed, so that loaded data can be used again; and mid-hour, so that every window has ragged ends.
END = datetime(2026, 12, 15, 14, 23, 11, tzinfo=UTC)
ZONE = "Asia/Kolkata"
FULL_SMALL = 100_000
HISTORIES = {"releases": 3_000, "models": 20_000, "wordings": 20_000}
# A price cannot be deleted, so the two that the benchmark changes are the workspace's own from the start.
OWN_PRICES: dict[str, Record] = {
    "little-used": {"model": "claude-opus-4-5", "input": 5, "output": 25},
    "most-used": {"model": "claude-haiku-4-5-20251001", "input": 1, "output": 5, "cache_read": 0.1},
}
_WITHOUT_EVALS = replace(STORY, has_eval_suite=False)


@dataclass(frozen=True)
class Workspace:
    label: str
    shape: Shape
    sessions: int
    days: int = 365
    customers: int = 400
    zone: str = "UTC"

    @property
    def name(self) -> str:
        return f"{self.label}-{self.sessions}"

    def batches(self) -> Iterator[Batch]:
        for kind, records in generate(
            self.shape, sessions=self.sessions, days=self.days, end=END, customers=self.customers
        ):
            yield kind, [records[0] | {"timezone": self.zone}] if kind == "settings" else records


@dataclass(frozen=True)
class WithHistory(Workspace):
    """Two weeks, after two older months that have `variety` of what the label names, or nothing unusual."""

    old_sessions: int = 0
    variety: int = 0

    def batches(self) -> Iterator[Batch]:
        yield from super().batches()
        numbers, end = count(), END - timedelta(days=self.days + 1)
        for kind, records in generate(_WITHOUT_EVALS, sessions=self.old_sessions, days=60, end=end, seed=5):
            if kind == "sessions":
                yield kind, [self._old_session(session, numbers) for session in records]
            elif kind == "model-calls":
                yield kind, [self._old_call(call, numbers) for call in records]

    def _old_session(self, session: Record, numbers: Iterator[int]) -> Record:
        def reworded(rule: Record) -> Record:
            number = next(numbers)
            return rule | {"rule_id": f"old-{number}", "text": f"Old rule {number}"} if number < self.variety else rule

        old = session | {"session_id": f"old-{session['session_id']}"}
        if self.label == "releases":
            old["release"] = f"0.0.{next(numbers) * self.variety // self.old_sessions}"
        if self.label == "wordings":
            old["checks"] = [check | {"rules": list(map(reworded, check.get("rules", ())))} for check in old["checks"]]
        return old

    def _old_call(self, call: Record, numbers: Iterator[int]) -> Record:
        old = call | {key: f"old-{call[key]}" for key in ("call_id", "session_id") if call[key]}
        return old | {"model": f"model-{next(numbers) % self.variety}"} if self.label == "models" else old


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


def workspaces(small: int, large: int) -> dict[str, Workspace]:
    """The largest comes first. All the others grow with `small`."""
    varieties = {"plain": 0} | {label: max(1, many * small // FULL_SMALL) for label, many in HISTORIES.items()}
    recent, old = max(300, small * 14 // 365), small * 6 // 100
    every = [
        Workspace("large", STORY, large, customers=50_000),
        Workspace("wide", WIDE, small),
        Workspace("small", STORY, small),
        Workspace("zoned", STORY, small, zone=ZONE),
        Paired("paired", _WITHOUT_EVALS, small, days=7),
        *(WithHistory(label, STORY, recent, 14, old_sessions=old, variety=many) for label, many in varieties.items()),
    ]
    return {workspace.label: workspace for workspace in every}


def window(days: int, end: datetime = END) -> dict[str, str]:
    return {"window": f"{days}d", "end": end.isoformat()}
