"""Every answer against plain Python, on made-up histories full of replacements, deletions and ties."""

from types import SimpleNamespace

import pytest

from support.history import KINDS, PROCEDURES, RELEASES, RULES, History, apply
from support.reference_quality import MILDEST_FIRST, Quality, Records, results_of
from support.reference_spend import Spend, spend_row, usd
from support.shapes import CheckedWorkspace, assert_holds

EVERYTHING = {"start": "2026-03-01T00:00:00Z", "end": "2026-03-09T00:00:00Z"}
NOTHING = {"start": "2025-03-01T00:00:00Z", "end": "2025-03-03T00:00:00Z"}
ONE_FILTER = [{"agent": "Bo"}, {"release": [2, 10]}, {"channel": "chat"}, {"test": "tone"}, {"procedure": "refund"}]


@pytest.fixture(scope="module", params=[1, 2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 8))])
def case(request, service):
    """An even seed is large and read from rollups. An odd one is small, so that rare states decide its answers."""
    is_large = request.param % 2 == 0
    history, workspace = History(request.param, 400 if is_large else 30), CheckedWorkspace(service)
    writes = history.opening() + [history.write(kind, 4) for kind in KINDS * 2]
    for write in writes:
        apply(workspace, *write)
    if is_large:
        workspace.refresh()
    records = Records(writes)
    scopes = [EVERYTHING, NOTHING, EVERYTHING | {"agent": "nobody"}, history.window() | history.filters()]
    scopes += [history.window() | each for each in ONE_FILTER]
    return SimpleNamespace(
        workspace=workspace, get=workspace.get, pick=history.pick, quality=Quality(records), spend=Spend(records),
        scopes=scopes, windows=[EVERYTHING, NOTHING, *(history.window() for _ in range(4))],
    )  # fmt: skip


def test_overview(case):
    for scope in case.scopes:
        assert_holds(case.get("insights/overview", **scope), case.quality.scope(**scope).overview())


def test_report(case):
    for scope in case.scopes:
        assert_holds(case.get("insights/report", **scope), case.quality.scope(**scope).report())


def test_procedure(case):
    for scope in case.scopes:
        name = scope.get("procedure") or case.pick(PROCEDURES)
        expected = case.quality.scope(**scope | {"procedure": name}).procedure()
        assert_holds(case.get(f"insights/procedures/{name}", **scope), expected)


def test_rule(case):
    for scope in case.scopes:
        name = scope.get("procedure") or case.pick(PROCEDURES)
        rule_id = case.pick([r.rule_id for r in results_of(case.quality.checks) if r.check.procedure_id == name])
        expected = case.quality.scope(**scope | {"procedure": name}).rule(rule_id)
        assert_holds(case.get(f"insights/procedures/{name}/rules/{rule_id}", **scope), expected)


def test_releases(case):
    for scope in case.scopes:
        sides = case.pick([{}, {}, {"b": case.pick(RELEASES)}, {"a": 10, "b": 2}])
        expected = case.quality.scope(**scope).compare(case.spend.session_costs, **sides)
        assert_holds(case.get("insights/releases/compare", **scope, **sides), expected)


def test_versions(case):
    for scope in case.scopes:
        expected = case.quality.scope(**scope).versions(case.spend.session_costs)
        assert_holds(case.get("insights/versions", **scope), expected)


def test_usage(case):
    for window in case.windows:
        assert_holds(case.get("usage", **window), case.spend.usage(**window))


def test_cost_insights(case):
    for window in case.windows:
        assert_holds(case.get("insights/costs", **window), case.spend.costs(**window))


def test_estimate(case):
    for window in case.windows:
        models = {"check": case.pick(["m", "n"]), "route": case.pick(["m", "n", "mystery"])}
        answer = case.get("ai/estimate", model=[":".join(each) for each in models.items()], **window)
        assert_holds(answer, case.spend.estimate(models, **window))


@pytest.mark.parametrize("narrowed", [{}, {"procedure": "refund", "agent": "ada"}])
def test_each_tile_is_the_length_of_its_list(case, narrowed):
    scope = case.windows[-1] | narrowed
    tiles = case.get("insights/overview", **scope)["tiles"]["current"]
    searches = {
        "sessions_checked": {"outcome": MILDEST_FIRST},
        "need_attention": {"outcome": "deviated"},
        "in_progress": {"status": ["open", "received", "routed"]},
        **{name: {"outcome": name} for name in ("followed", "partial", "not_measurable")},
        **{name: {"status": name} for name in ("excluded", "failed", "unrated")},
    }
    lengths = {tile: len(case.workspace.listed("sessions", **scope, **search)) for tile, search in searches.items()}
    assert_holds(tiles, lengths)


def test_session_searches(case):
    quality, rule_id = case.quality, case.pick(RULES)
    searches = [
        ({"rule": rule_id}, lambda r: r.lineage == quality.lineage(r.check.procedure_id, rule_id)),
        ({"rule": "s2", "rule_status": "done"}, lambda r: (r.rule_id, r.status) == ("s2", "done")),
        ({"rule_status": ["violated", "unheeded"]}, lambda r: r.status in ("violated", "unheeded")),
        (
            {"failure_mode": "Vague", "rule_status": "skipped"},
            lambda r: (r.failure_mode, r.status) == ("Vague", "skipped"),
        ),
        ({"suppressed": "true"}, lambda r: True),
    ]
    for search, is_wanted in searches:
        scope = case.pick([EVERYTHING, *case.scopes[3:]])
        results = [r for r in results_of(quality.scope(**scope).rated) if r.suppressed == ("suppressed" in search)]
        expected = list(dict.fromkeys(r.session.session_id for r in reversed(results) if is_wanted(r)))
        assert [item["session_id"] for item in case.workspace.listed("sessions", 50, **scope, **search)] == expected


def test_sessions_of_a_version(case):
    version = case.get("insights/versions", **EVERYTHING, test="tone")["versions"][1]
    for name in (version["id"], version["label"]):
        listed = case.workspace.listed("sessions", **EVERYTHING, test="tone", version=name)
        assert [item["version"] for item in listed] == [version["id"]] * version["sessions"]


def test_sessions_page_through_ties(case):
    sessions = case.quality.scope(**case.windows[-1]).sessions[::-1]
    worst = [
        max((c.result for c in s.checks if c.result and s.eligible), key=MILDEST_FIRST.index, default=None)
        for s in sessions
    ]
    expected = [{"session_id": s.session_id, "result": result} for s, result in zip(sessions, worst, strict=True)]
    assert_holds(case.workspace.listed("sessions", len(sessions) // 5 + 1, **case.windows[-1]), expected)


def test_session_detail(case):
    for session in case.quality.sessions[:8]:
        calls = [call for call in case.spend.calls if call.session_id == session.session_id]
        checks = [
            {
                "result": check.result,
                "rules": [
                    {"rule_id": r.rule_id, "text": r.text, "index": r.index, "suppressed": r.suppressed}
                    for r in check.results
                ],
            }
            for check in sorted(session.checks, key=lambda check: check.procedure_id)
        ]
        expected = {"checks": checks, "model_calls": len(calls), "cost_usd": spend_row(calls)["cost_usd"]}
        assert_holds(case.get(f"sessions/{session.session_id}"), expected)


def test_calls_page_through_ties(case):
    calls = sorted(case.spend.within(**case.windows[-1]), key=lambda call: (call.at, call.call_id), reverse=True)
    sample = next(call for call in calls if call.session_id and call.input_hash)
    for fields in ([], ["purpose", "model"], ["input_hash"], ["session_id"], ["session_id", "purpose"]):
        search = {field: getattr(sample, field) for field in fields}
        found = [call for call in calls if all(getattr(call, field) == search[field] for field in fields)]
        listed = case.workspace.listed("model-calls", len(found) // 4 + 1, **case.windows[-1], **search)
        assert_holds(listed, [{"call_id": call.call_id, "cost_usd": usd(call.cost)} for call in found])
