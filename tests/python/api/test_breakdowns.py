"""Attributes and breakdowns, on a workspace that is worked by hand."""

import pytest

from support.records import DAY, call, check, column, on, session
from support.shapes import CheckedWorkspace

ODD = "x'); -- /*:end*/ %s"


def rated(name, day, results, **attributes):
    checks = [check(procedure_id=f"p{n}", result=result) for n, result in enumerate(results.split())]
    return session(name, *checks, started_at=on(day), attributes=attributes)


@pytest.fixture(scope="module", params=["live", "stored"])
def worked(service, request):
    """The window is 2 March, and the prior one 1 March. The calls come before their sessions."""
    workspace = CheckedWorkspace(service)
    calls = [
        call("c1", session_id="a", cost_usd=1, input_tokens=100, cache_read_tokens=50, latency_ms=1249),
        call("c2", session_id="a", cost_usd=2, input_tokens=300, latency_ms=94.4, attributes={"language": "fr"}),
        call("c3", session_id="c", cost_usd=4, latency_ms=1250, error="Timeout"),
        call("c4", cost_usd=8, is_shadow=True),
        call("c5", session_id="e", called_at=on(1), cost_usd=3),
    ]
    workspace.send("model-calls", calls)
    sessions = [
        rated("a", 2, "followed followed", language="en", seats=4.0),
        rated("b", 2, "followed deviated", language="en", trial=True),
        rated("c", 2, "deviated", language="de"),
        rated("d", 2, "partial", **{ODD: ODD}),
        rated("e", 1, "followed", language="de"),
        rated("f", 1, "deviated", language="es"),
    ]
    workspace.send("sessions", sessions)
    if request.param == "stored":
        workspace.refresh()
    return workspace


def test_quality_by_an_attribute(worked):
    answer = worked.get("insights/breakdown", by="attr.language", **DAY)
    rows = [row | {"value": row["key"]["attr.language"], "before": row["prior"]["pass_rate"]} for row in answer["rows"]]
    # The prior rate is 1 in 2. For de: 100 x (0 - 0.5) / 6, less 100 x (1 - 0.5) / 2.
    assert column(rows, "value", "sessions_checked", "pass_rate", "before", "contribution_points") == [
        ("en", 2, 75, None, 16.7),
        ("de", 1, 0, 100, -33.3),
        (None, 1, 0, None, -8.3),
        ("es", 0, None, 0, 25),
    ]
    assert column(rows[:2], "cost_per_session_usd", "cost_per_followed_usd") == [(1.5, 3), (4, None)]
    assert column([answer["total"]], "sessions_checked", "followed", "pass_rate") == [(4, 1, 50)]


def test_others_are_the_rows_past_the_limit(worked):
    answer = worked.get("insights/breakdown", by="attr.language", limit=1, **DAY)
    assert column(answer["rows"], "key") == [{"attr.language": "en"}]
    assert (answer["others"]["sessions_checked"], answer["others"]["prior"]["pass_rate"]) == (2, 50)


def test_by_procedure_a_session_is_its_check(worked):
    answer = worked.get("insights/breakdown", by="procedure", **DAY)
    assert column(answer["rows"], "sessions_checked", "followed") == [(4, 2), (2, 1)]
    assert answer["total"]["sessions_checked"] == 4


def test_the_limit_never_cuts_times(worked):
    rows = worked.get("insights/breakdown", by="day", limit=1, start="2026-02-28", end="2026-03-02")["rows"]
    assert [(row["key"]["day"], row["sessions_checked"], "prior" in row) for row in rows] == [
        ("2026-02-28", 0, False),
        ("2026-03-01", 2, False),
        ("2026-03-02", 4, False),
    ]


def test_a_call_has_its_sessions_attributes_and_its_own_win(worked):
    answer = worked.get("usage/breakdown", by="attr.language", **DAY)
    rows = [row | {"value": row["key"]["attr.language"]} for row in answer["rows"]]
    assert column(rows, "value", "cost_usd", "change_usd") == [(None, 8, 8), ("de", 4, 1), ("fr", 2, 2), ("en", 1, 1)]
    metrics = ("cache_hit_pct", "errors", "error_pct", "latency_p50_ms", "latency_p95_ms")
    assert column([answer["total"]], *metrics) == [(13, 1, 25, 1200, 1300)]


@pytest.mark.parametrize(
    ("asked", "sessions", "calls"),
    [
        ({"attr.language": "en"}, ["b", "a"], ["c1"]),
        ({"attr.language": ["de", "fr"]}, ["c"], ["c3", "c2"]),
        ({"attr.language": ["en", "fr"], "attr.seats": "4"}, ["a"], ["c2", "c1"]),
        ({"attr.trial": "true"}, ["b"], []),
        ({f"attr.{ODD}": ODD}, ["d"], []),
        ({"attr.unheard of": "x"}, [], []),
    ],
)
def test_an_attribute_filters_answers_and_lists_alike(worked, asked, sessions, calls):
    assert column(worked.listed("sessions", **asked, **DAY), "session_id") == sessions
    assert worked.get("insights/overview", **asked, **DAY)["tiles"]["current"]["sessions_checked"] == len(sessions)
    assert column(worked.listed("model-calls", **asked, **DAY), "call_id") == calls
    assert worked.get("usage", **asked, **DAY)["total"]["calls"] == len(calls)


def test_a_session_that_changes_moves_its_stored_calls(workspace):
    workspace.send("model-calls", call(session_id="s", called_at=on(20)))
    for language in ("en", "de"):
        workspace.send("sessions", session("s", attributes={"language": language}))
        rows = workspace.get("usage/breakdown", by="attr.language", start="2026-03-01", end="2026-03-31")["rows"]
        assert column(rows, "key") == [{"attr.language": language}]
        workspace.refresh()


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({str(n): n for n in range(33)}, "at most 32"),
        ({"a": {"b": 1}}, "'a' is nested"),
        ({"a": [1]}, "'a' is nested"),
        ({"a" * 65: 1}, "1 to 64 characters"),
        ({"a": "b" * 257}, "longer than 256"),
    ],
)
def test_bad_attributes_are_refused(workspace, attributes, cause):
    for kind, record in (("sessions", session(attributes=attributes)), ("model-calls", call(attributes=attributes))):
        response = workspace.post(kind, record)
        assert (response.status_code, response.json()["field"]) == (422, "attributes")
        assert cause in response.json()["reason"]


@pytest.mark.parametrize(
    "asked",
    ["insights/breakdown?by=model", "usage/breakdown?by=procedure", "usage/breakdown?by=day&by=day", "usage/breakdown"],
)
def test_a_bad_by_is_refused(worked, asked):
    response = worked.request("GET", asked)
    assert (response.status_code, response.json()["detail"][:3]) == (422, "by:")


def test_by_time_the_rows_that_are_cut_have_no_prior_either(worked):
    answer = worked.get("insights/breakdown", by=["attr.language", "day"], limit=1, **DAY)
    # 100 x (3 - 0.5 x 4) / 6 for en, and 100 x (0 - 0.5 x 2) / 6 for the rest. The rate is 50% in both windows.
    parts = [*answer["rows"], answer["others"], answer["total"]]
    assert [part["contribution_points"] for part in parts] == [16.7, -16.7, 0]
    assert [bool(part.get("prior")) for part in parts] == [False, False, True]
