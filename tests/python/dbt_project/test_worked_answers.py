"""The worked answers in tests/answers against sources that share no code with the SQL that they test."""

import json
from collections import Counter
from datetime import date, timedelta
from fractions import Fraction

import psycopg
import pytest
from scipy.stats import binom, binomtest, chi2, fisher_exact, hypergeom
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint, proportions_ztest

from support import reference_spend
from support.reference_quality import Quality, Records, grouped, rounded
from support.reference_spend import Spend, spend_row
from support.service import ROOT
from support.shapes import assert_holds
from tallymark.building.worked import RECORDS, ROWS
from tallymark.building.worked.answers import answer_files, encode
from tallymark.building.worked.needs import lacking
from tallymark.building.worked.rows import seed_of

WEEK = {"start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z"}
PRIOR_WEEK = {"start": "2026-03-02T00:00:00Z", "end": "2026-03-08T23:59:59.999999Z"}
PART_DAYS = {"start": "2026-03-09T14:30:00Z", "end": "2026-03-12T09:00:00Z"}
ENTRY_OF = {"heron": "heron", "acme/Heron-20260101": "heron", "wren": "wren", "owl": None}
# The reference wants every field.
FIELDS = {
    "sessions": "agent release channel test config case_id",
    "checks": "procedure_name excluded_reason goal_reached result",
    "rules": "text required failure_mode reason previous_rule_id",
    "model-calls": "session_id input_tokens output_tokens cache_read_tokens cache_write_tokens cost_usd input_hash"
    " quality_score is_shadow",
    "prices": "effective_from",
    "verdicts": "failure_mode",
}
DEFAULTS = {
    "sessions": {"status": "checked", "checks": [], "attributes": {}},
    "checks": {"applicable": True, "rules": []},
    "rules": {"evidence": []},
    "prices": {"tiers": []},
}


def completed(kind, record):
    record = dict.fromkeys(FIELDS.get(kind, "").split()) | DEFAULTS.get(kind, {}) | record
    if "score" in record and not (record["rules"] or record["result"]):
        record["result"] = "followed" if Fraction(record["score"]) >= 0.5 else "deviated"
    nested = {"checks", "rules", "procedures"} & record.keys()
    return record | {name: [completed(name, each) for each in record[name]] for name in nested}


@pytest.fixture(scope="module")
def records():
    stages = json.loads((ROOT / RECORDS).read_text(), parse_float=str)
    return Records(
        (kind, [completed(kind, each) for each in sent if kind != "prices" or "service_tier" not in each])
        for stage in ("first", "reviews", "late")
        for kind, sent in stages[stage].items()
        if kind not in ("settings", "audits")
    )


@pytest.fixture(scope="module")
def quality(records):
    quality = Quality(records)
    for check in quality.checks:
        # The reference does not read a published name.
        check.procedure_name = "Refund an order" if check.procedure_id == "refund" else check.procedure_name
    return quality


@pytest.fixture
def spend(records, monkeypatch):
    monkeypatch.setattr(reference_spend, "ENTRY_OF", ENTRY_OF)
    return Spend(records)


@pytest.fixture(scope="module")
def worked():
    """Each answer, by its model and the name of its question."""
    return {
        (model, question["name"]): json.loads(encode(question["answer"]))
        for model, file in answer_files(ROOT).items()
        for question in file.contents["questions"]
    }


def assert_agrees(answer, reference):
    """On those of the reference's parts that the question keeps."""
    assert answer.keys() & reference.keys()
    assert_holds(answer, {name: value for name, value in reference.items() if name in answer})


def without(name, value):
    if isinstance(value, dict):
        return {key: without(name, each) for key, each in value.items() if key != name}
    return [without(name, each) for each in value] if isinstance(value, list) else value


def test_the_seed_is_what_ingest_writes(new_database):
    with psycopg.connect(new_database(), autocommit=True) as connection:
        assert seed_of(connection, ROOT) == (ROOT / ROWS).read_text(), "run `tallymark accept`"
        assert connection.execute("select from tallymark_raw.workspaces").fetchall() == []


def test_every_served_model_has_answers():
    served = {path.stem for folder in ("api", "alerts", "worked") for path in (ROOT / "models" / folder).glob("*.sql")}
    assert answer_files(ROOT).keys() == served


def test_quality_answers(worked, quality):
    week, refunds = quality.scope(**WEEK), quality.scope(**WEEK, procedure="refund")
    assert_holds(worked["overview", "the week"], week.overview())
    assert_agrees(worked["overview", "parts of days, by voice"], quality.scope(**PART_DAYS, channel="voice").overview())
    assert_holds(worked["report", "the week"], week.report())
    assert_holds(worked["procedure", "refunds"], refunds.procedure())
    assert_holds(worked["rule", "a reworded step"], refunds.rule("verify"))
    assert_agrees(worked["rule", "a warning sign"], refunds.rule("angry"))


def test_comparisons(worked, quality, spend):
    """The reference knows no cases, which widen an interval."""
    releases = quality.scope(**WEEK).compare(spend.session_costs)
    assert_holds(worked["compare_releases", "the last two releases"], without("interval", releases))
    versions = quality.scope(**WEEK, test="wording").versions(spend.session_costs)
    assert_holds(worked["compare_versions", "a test with its split"], without("interval", versions))


def test_spend_answers(worked, spend):
    assert_holds(worked["usage", "the week"], spend.usage(**WEEK))
    assert_agrees(worked["usage", "parts of days"], spend.usage(**PART_DAYS))
    assert_holds(worked["cost_insights", "the week"], spend.costs(**WEEK))
    chosen = {"route": "heron", "review": "wren", "check": "owl"}
    assert_holds(worked["estimate", "chosen models"], spend.estimate(chosen, **WEEK))


def test_quality_breakdown(worked, quality, spend):
    whole = quality.scope(**WEEK).overview()["tiles"]
    assert_agrees(worked["quality_breakdown", "by channel"]["total"], whole["current"])
    prior_rate = Fraction(*followed_of_measurable(quality.scope(**PRIOR_WEEK)))

    def pull(window, channel):
        followed, measurable = followed_of_measurable(quality.scope(**window, channel=channel))
        return 100 * (followed - prior_rate * measurable) / followed_of_measurable(quality.scope(**window))[1]

    rows = worked["quality_breakdown", "by channel"]["rows"]
    assert [row["key"]["channel"] for row in rows if row["key"]["channel"]] == ["voice", "chat", "mail"]
    for row in rows:
        if channel := row["key"]["channel"]:
            scope = quality.scope(**WEEK, channel=channel)
            assert_agrees(row, scope.overview()["tiles"]["current"] | spend.session_costs(scope.rated))
            assert_agrees(row["prior"], scope.overview()["tiles"]["prior"])
            assert row["contribution_points"] == rounded(pull(WEEK, channel) - pull(PRIOR_WEEK, channel), 1)


def followed_of_measurable(scope):
    results = Counter(check.result for check in scope.rated)
    return results["followed"], len(scope.rated) - results["not_measurable"]


def test_spend_breakdown(worked, records, spend):
    def plan(call):
        session = records.sessions.get((call.session_id,), {})
        return (session.get("attributes", {}) | getattr(call, "attributes", {})).get("plan")

    now, before = (grouped(spend.within(**window), plan) for window in (WEEK, PRIOR_WEEK))
    rows = worked["spend_breakdown", "by plan"]["rows"]
    assert {row["key"]["attr.plan"] for row in rows} == {*now, *before}
    for row in rows:
        name = row["key"]["attr.plan"]
        assert_holds(row, spend_row(now[name]) | {"prior": spend_row(before[name])})


def test_tiers_errors_and_sums(worked):
    """In millionths of a dollar: tokens times the price per million."""
    check = [1000 * 2 + 100 * 10, 1000 * 1 + 100 * 5, 500_000 * 2 + 100_000 * 0.2 + 50_000 * 10, 0]
    review = 1000 * 2 + 100 * 10 + 3 * 10_000
    route = 2 * (1000 * 0.5 + 100 * 1.5)
    assert_holds(
        worked["usage", "tiers, errors and sums"]["by_purpose"],
        [
            # 400 requests in one row; a rate limit costs nothing, and a timeout is unpriced.
            {"purpose": "check", "calls": 404, "cost_usd": sum(check) / 1e6, "unpriced_calls": 1},
            {"purpose": "review", "calls": 1, "cost_usd": review / 1e6, "partly_priced_calls": 0},
            # Neither the flex tier nor the searches have a price on wren.
            {"purpose": "route", "calls": 9, "cost_usd": route / 1e6, "unpriced_calls": 7, "partly_priced_calls": 2},
        ],
    )
    assert worked["get_call", "one token into a dearer tier"]["cost_usd"] == (2001 * 4 + 3000 * 0.4 + 400 * 20) / 1e6


def test_budget(worked, spend):
    spent = reference_spend.total(spend.within("2026-03-01T00:00:00Z", "2026-03-12T12:00:00Z"))
    projected = spent * 31 / Fraction(23, 2)
    assert_holds(
        worked["budget", "at risk"],
        {"spent_usd": rounded(spent, 6), "projected_usd": rounded(projected, 6), "used_pct": rounded(100 * spent / 8)},
    )


def test_weeks_add_up_from_the_reference(worked, quality):
    for bucket in worked["overview", "weeks"]["trend"]["buckets"][:-1]:
        last_day = date.fromisoformat(bucket["bucket"]) + timedelta(6)
        tiles = quality.scope(bucket["start"], f"{last_day}T23:59:59.999999Z").overview()["tiles"]["current"]
        assert_agrees(bucket, tiles)


def test_statistics(worked):
    rows = worked["statistics_examples", "all"]["rows"]
    assert [row["p_adjusted"] for row in rows] == near(multipletests([r["p_value"] for r in rows], method="holm")[1])
    for row in rows:
        a, a_n, b, b_n, broke, fixed = row["example"]
        tail = sum(
            hypergeom.pmf(x, a_n + b_n, a + b, b_n) * binom.sf(b + broke - x - 1, broke + fixed, 0.5)
            for x in range(b_n + 1)
        )
        assert [row["exact_p"], row["chi_squared_p"]] == near([tail, chi2.sf(broke, fixed + 1)])
        assert row["p_value"] == near(proportions_ztest([a, b], [a_n, b_n])[1] if a + b else 1)
        assert row["wilson_interval"] == [round(100 * end) for end in proportion_confint(a, a_n, method="wilson")]


def test_decisions(worked):
    rows = {row["example"]: row for row in worked["decision_examples", "one look"]["rows"]}
    plain = {"a plain fall": (90, 100, 75, 100), "a plain rise": (33, 70, 61, 90), "a thin side": (3, 9, 25, 26)}
    for name, (a, a_n, b, b_n) in plain.items():
        fisher = fisher_exact([[b, b_n - b], [a, a_n - a]], "less" if b / b_n < a / a_n else "greater")
        assert rows[name]["one_sided_p"] == near(fisher.pvalue)
        assert rows[name]["deltas"][::2] == near(confint_proportions_2indep(b, b_n, a, a_n, "newcomb", alpha=0.1))
    # Two procedures share a quarter of the 5%. The fall's p is under that, and the rise's just over.
    assert [rows[name]["decision"] for name in plain] == ["worse", "holds", "unknown"]
    assert rows["a plain fall"]["p_threshold"] == near(0.05 / 4 / 2)
    assert rows["pairs"]["p_value"] == near(binomtest(12, 14).pvalue)


def near(expected):
    """The examples keep seven digits."""
    return pytest.approx(expected, rel=1e-6)


def test_a_field_is_lacking_only_where_its_object_is_there():
    needed = [{"tiles": {"n": 1, "rate": None}, "rows": [{"a": 1}, {"b": 2}], "split": {"p": 1}}]
    assert list(lacking(needed, [{"tiles": {"n": 2, "more": 3}, "rows": [{"b": 0}], "split": None}])) == [
        "tiles.rate",
        "rows.a",
    ]
