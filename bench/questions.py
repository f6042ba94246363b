"""DuckDB's queries for the overview and usage, and the proof that they give Tallymark's numbers."""

from collections import Counter
from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

Rows = list[dict[str, Any]]
# What is compared, our value, and DuckDB's.
Pairs = Iterator[tuple[str, object, object]]

_OUTCOMES = {"followed": "followed", "partial": "partial", "need_attention": "deviated"}


class Question(NamedTuple):
    path: str
    queries: tuple[str, ...]
    pairs: Callable[..., Pairs]


def _overview(ours: dict[str, Any], sessions: Rows, checks: Rows, results: Rows) -> Pairs:
    for period, is_current in (("current", True), ("prior", False)):
        tiles = ours["tiles"][period]
        yield f"{period} sessions", tiles["sessions_checked"], _count(sessions, is_current=is_current)
        yield f"{period} checks", tiles["checks"], _count(checks, is_current=is_current)
        for tile, outcome in _OUTCOMES.items():
            yield f"{period} {tile}", tiles[tile], _count(sessions, is_current=is_current, outcome=outcome)
    if ours["trend"]["bucket"] == "day":
        for bucket in ours["trend"]["buckets"]:
            on_day = [row for row in sessions if str(row["day"]) == bucket["bucket"]]
            yield bucket["bucket"], bucket["followed"], _count(on_day, is_current=True, outcome="followed")
    by_result: Counter[tuple[str, str]] = Counter()
    for row in checks:
        by_result[row["procedure_id"], row["result"]] += row["n"] * row["is_current"]
    passes: Counter[str] = Counter()
    fails: Counter[str] = Counter()
    for row in results:
        passes[row["rule"]] += row["n"] * (row["status"] in ("done", "ok"))
        fails[row["rule"]] += row["n"] * (row["status"] in ("skipped", "out_of_order", "violated"))
    rules = {(rule.partition("/")[0], passes[rule] + fails[rule], fails[rule]) for rule in passes}
    for row in ours["scoreboard"]:
        procedure = row["procedure_id"]
        for result in _OUTCOMES.values():
            yield f"{procedure} {result}", row[result], by_result[procedure, result]
        for rule in row["top_failing_rules"]:
            yield f"the counts of {rule['rule_id']}", True, (procedure, rule["n"], rule["fails"]) in rules


def _usage(ours: dict[str, Any], spend: Rows, sessions: Rows) -> Pairs:
    yield "sessions", ours["sessions"], sessions[0]["n"]
    groups = [("total", ours["total"], spend)]
    for key, part in (("purpose", "by_purpose"), ("model", "by_model"), ("day", "daily")):
        groups += [(row[key], row, [each for each in spend if str(each[key]) == row[key]]) for row in ours[part]]
    for name, row, theirs in groups:
        for column in ("calls", "input_tokens", "output_tokens", "unpriced_calls"):
            yield f"{name} {column}", row[column], sum(each[column] for each in theirs)
        cost = Decimal(sum(each["cost_usd"] for each in theirs)).quantize(Decimal("1e-6"), ROUND_HALF_UP)
        yield f"{name} cost_usd", row["cost_usd"] or 0, float(cost)


def _count(rows: Rows, **where: object) -> int:
    return sum(row["n"] for row in rows if where.items() <= row.items())


QUESTIONS = {
    "overview": Question(
        "insights/overview",
        (
            """select instant >= {first} as is_current, {day} as day, outcome, count(*) as n
            from sessions where instant between {prior} and {last} and {filters} group by all""",
            """select instant >= {first} as is_current, {day} as day, procedure_id, result, goal, count(*) as n
            from checks where instant between {prior} and {last} and {filters} group by all""",
            """select rule, status, count(*) as n
            from rule_results where instant between {first} and {last} and {filters} group by all""",
        ),
        _overview,
    ),
    "usage": Question(
        "usage",
        (
            """select {day} as day, purpose, model, count(*) as calls, sum(tokens_in) as input_tokens,
                sum(tokens_out) as output_tokens, sum(cost) as cost_usd, sum(is_unpriced) as unpriced_calls
            from calls where instant between {first} and {last} and {filters} group by all""",
            """select count(distinct session_key) as n
            from calls where instant between {first} and {last} and {filters} and session_key <> 0""",
        ),
        _usage,
    ),
}
