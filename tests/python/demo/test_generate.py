"""The made-up workspaces hold what they promise, judged by counting their records here."""

import csv
import json
import math
import statistics
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tallymark.errors import TallymarkError
from tallymark.sources import demo

END = datetime(2026, 11, 20, 9, 30, tzinfo=UTC)
FINDINGS = {"skipped", "out_of_order", "violated", "unheeded"}
PASSES = {"done": True, "ok": True, "skipped": False, "out_of_order": False, "violated": False}


def collect(shape, sessions, days=60, end=END, **options):
    records = defaultdict(list)
    for kind, batch in demo.generate(shape, sessions=sessions, days=days, end=end, **options):
        assert 0 < len(batch) <= 2000
        records[kind] += batch
    return records


@pytest.fixture(scope="module")
def story():
    return collect(demo.STORY, 12_000)


def last(days, records, field="started_at"):
    start = f"{END - timedelta(days=days):%Y-%m-%dT%H:%M:%SZ}"
    return [record for record in records if record[field] >= start]


def results(story, sessions):
    """(session, procedure id, [(rule result, is it suppressed?)]) for each check that has rules."""
    verdicts = {(v["procedure_id"], v["rule_id"], v.get("failure_mode")): v["verdict"] for v in story["verdicts"]}
    overrides = {(o["session_id"], o["procedure_id"], o["rule_id"]): o["correct"] for o in story["overrides"]}

    def suppressed(session, procedure, rule):
        key = (procedure, rule["rule_id"])
        verdict = verdicts.get((*key, rule["failure_mode"])) or verdicts.get((*key, None))
        correct = overrides.get((session["session_id"], *key))
        return verdict == "acceptable" or correct is False or (verdict == "checker_wrong" and not correct)

    for session in sessions:
        for check in session["checks"]:
            procedure = check["procedure_id"]
            if rules := check.get("rules"):
                yield (
                    session,
                    procedure,
                    [(r, r["status"] in FINDINGS and suppressed(session, procedure, r)) for r in rules],
                )


def outcomes(story, sessions):
    """Passes and fails by (procedure, lineage), and under lineage None whether each check was followed."""
    found = defaultdict(list)
    for _, procedure, rules in results(story, sessions):
        kept = [rule for rule, suppressed in rules if not suppressed]
        followed = all(PASSES.get(rule["status"], rule["status"] != "not_reached") for rule in kept)
        found[procedure, None].append(followed)
        for rule in kept:
            if rule["status"] in PASSES:
                lineage = demo.REGRESSED_RULE if rule["rule_id"] == "state-amount" else rule["rule_id"]
                found[procedure, lineage].append(PASSES[rule["status"]])
    return found


def wilson(passes):
    n, rate, z = len(passes), statistics.fmean(passes), 1.96
    half = z * math.sqrt(rate * (1 - rate) / n + z * z / (4 * n * n))
    return [round(100 * (rate + z * z / (2 * n) + side) / (1 + z * z / n)) for side in (-half, half)]


def worse(story, sessions_a, sessions_b):
    """What B does clearly worse than A."""
    a, b = outcomes(story, sessions_a), outcomes(story, sessions_b)
    return {
        key
        for key in a
        if min(len(a[key]), len(b[key])) >= 10
        and wilson(b[key])[1] < wilson(a[key])[0]
        and statistics.fmean(a[key]) - statistics.fmean(b[key]) >= 0.04
    }


def having(sessions, **fields):
    return [session for session in sessions if all(session[name] == value for name, value in fields.items())]


REGRESSION = {("refund", None), ("refund", demo.REGRESSED_RULE)}


def test_one_release_regresses_one_rule_and_the_next_mends_it(story):
    month = last(30, story["sessions"])
    before, broken, mended = (having(month, release=release) for release in (10, 11, 12))
    assert min(len(before), len(broken), len(mended)) > 500
    assert worse(story, before, broken) == REGRESSION
    assert worse(story, mended, broken) >= REGRESSION
    published = {rule["rule_id"]: rule for each in story["releases"][-1]["procedures"] for rule in each["rules"]}
    assert published["state-amount"]["previous_rule_id"] == demo.REGRESSED_RULE
    assert demo.REGRESSED_RULE not in published


@pytest.mark.parametrize("days", [1, 7, 30])
def test_the_mending_release_makes_nothing_worse_for_any_agent(story, days):
    sessions = last(days, story["sessions"])
    for scope in [{}, *({"agent": agent} for agent in demo.STORY.agents)]:
        mended = having(sessions, release=12, **scope)
        assert worse(story, having(sessions, release=11, **scope), mended) == set()
        assert not any(rule["status"] == "violated" for *_, rules in results(story, mended) for rule, _ in rules)


def test_the_regression_tops_the_last_week(story):
    week = last(7, story["sessions"])
    rates = {key: statistics.fmean(passes) for key, passes in outcomes(story, week).items()}
    assert min((key for key in rates if key[1]), key=rates.get) == ("refund", demo.REGRESSED_RULE)
    assert min(rates, key=rates.get) == ("refund", None)
    assert min(len(having(week, release=release)) for release in (11, 12)) > 400


@pytest.mark.parametrize("release", [10, 11])
def test_the_ab_test_has_a_winner_on_its_finished_releases(story, release):
    tested = having(story["sessions"], test=demo.TEST_NAME, release=release)
    control, winner = (
        having(tested, config=config) for config in (demo.timeline.CONTROL_CONFIG, demo.timeline.WINNING_CONFIG)
    )
    assert len({json.dumps(session["config"]) for session in tested}) == 3
    assert ("order-status", None) in worse(story, winner, control)


def test_the_story_has_its_stated_proportions(story):
    sessions = story["sessions"]
    findings = [
        hidden for *_, rules in results(story, sessions) for rule, hidden in rules if rule["status"] in FINDINGS
    ]
    assert len(sessions) == 12_000
    assert statistics.fmean(findings) == pytest.approx(0.1, abs=0.02)
    assert statistics.fmean(len(session["checks"]) for session in sessions) == pytest.approx(1.8, abs=0.05)
    assert len(story["model-calls"]) / len(sessions) == pytest.approx(4.9, abs=0.1)
    distinct = [len({session[field] for session in sessions}) for field in ("release", "agent", "channel")]
    assert distinct == [12, 5, 2]
    assert {"checked", "incomplete", "excluded", "failed", "received"} <= {s["status"] for s in last(7, sessions)}


def test_records_are_in_time_order_within_the_span(story):
    for kind, key, field in [("sessions", "session_id", "started_at"), ("model-calls", "call_id", "called_at")]:
        times = [record[field] for record in story[kind]]
        assert times == sorted(times)
        assert "2026-09-21T09:30:00Z" <= times[0] < times[-1] <= "2026-11-20T09:30:00Z"
        assert len({record[key] for record in story[kind]}) == len(times)
    assert max(session["ended_at"] or "" for session in story["sessions"]) <= "2026-11-20T09:30:00Z"
    days = {session["session_id"]: session["started_at"][:10] for session in story["sessions"]}
    assert any(call["called_at"][:10] > days[call["session_id"]] for call in story["model-calls"] if call["session_id"])


def test_the_last_week_holds_the_spend_story(story):
    week = last(7, story["model-calls"], "called_at")
    by_id = {call["call_id"]: call for call in week}
    bloated, suspect = by_id["call-bloated"], by_id["call-suspect"]
    peers = [call["input_tokens"] for call in having(week, purpose=bloated["purpose"]) if "error" not in call]
    assert bloated["input_tokens"] > 20 * statistics.median(peers)
    assert len(set(peers)) > len(peers) / 3
    (price,) = story["prices"]
    table_cost = (suspect["input_tokens"] * price["input"] + suspect["output_tokens"] * price["output"]) / 1e6
    assert suspect["model"] == price["model"]
    assert suspect["cost_usd"] > 10 * table_cost
    assert max(call["quality_score"] for call in having(week, purpose="suggestion")) < 0.5
    (repeats,) = Counter(call["input_hash"] for call in having(week, purpose="summary")).values()
    assert repeats > 100
    assert {"is_shadow", "cache_read_tokens", "cache_write_tokens"} <= {field for call in week for field in call}

    with (Path(__file__).parents[3] / "seeds" / "default_prices.csv").open(encoding="utf-8") as file:
        cells = [json.loads(row["items"]) for row in csv.DictReader(file) if row["part"] == "prices"]
    entries = {name for items in cells for item in items for name in item["names"]}
    families = {call["model"].split("/")[-1].removesuffix("-20251001").removesuffix("-1.13.0") for call in week}
    assert families - entries == {"in-house-clusterer", price["model"].split("/")[-1]}


def test_one_language_gets_worse_in_the_last_week(story):
    week = last(7, story["sessions"])
    before = last(14, story["sessions"])[: -len(week)]

    def pass_rate(sessions, language):
        spoken = outcomes(story, [session for session in sessions if session["attributes"]["language"] == language])
        return statistics.fmean(passed for key, passes in spoken.items() if key[1] is None for passed in passes)

    languages = {session["attributes"]["language"] for session in week}
    fallen = {each for each in languages if pass_rate(before, each) - pass_rate(week, each) > 0.15}
    assert (len(languages), fallen) == (5, {demo.timeline.WORSENED_LANGUAGE})


def test_one_purpose_loses_its_cache_in_the_last_week(story):
    def cached(calls):
        return {call["purpose"] for call in calls if "cache_read_tokens" in call}

    assert cached(story["model-calls"]) - cached(last(7, story["model-calls"], "called_at")) == {"check"}


def test_the_eval_suite_runs_the_same_cases_on_two_releases(story):
    passes = defaultdict(lambda: defaultdict(set))
    for session in having(last(7, story["sessions"]), agent=demo.evals.EVAL_AGENT):
        passes[session["release"]][session["case_id"]].add(session["checks"][0]["score"] >= 0.5)
    a, b = passes[demo.REGRESSED_RELEASE], passes[demo.MENDED_RELEASE]
    changes = Counter((all(a[case]), all(b[case])) for case in b if len(a[case]) == len(b[case]) == 1)
    assert len(a) == len(b) == 120
    assert changes[False, True] > 2 * changes[True, False] > 0
    assert any(len(results) == 2 for results in b.values())


def test_the_last_day_has_a_violation_and_the_last_week_errors(story):
    day = results(story, last(1, story["sessions"]))
    assert any(rule["status"] == "violated" for *_, rules in day for rule, _ in rules)
    assert 5 < sum("error" in call for call in last(7, story["model-calls"], "called_at")) < 50


def test_the_number_of_customers_is_an_option():
    attributes = [session["attributes"] for session in collect(demo.STORY, 500, customers=20)["sessions"]]
    assert {len(each) for each in attributes} == {5}
    assert len({each["customer"] for each in attributes}) == 20


def test_the_seed_decides_every_outcome_and_the_clock_none():
    def timeless(**options):
        sessions = collect(demo.STORY, 200, **options)["sessions"]
        return json.dumps([{**session, "started_at": None, "ended_at": None} for session in sessions])

    assert timeless() == timeless(end=END + timedelta(hours=15, minutes=7)) != timeless(seed=2)


def test_wide_has_few_checks_or_prompts_alike():
    wide = collect(demo.WIDE, 1500)
    checks = [check for session in wide["sessions"] for check in session["checks"] if "rules" in check]
    assert len({check["procedure_id"] for check in checks}) == 50
    assert len({session["agent"] for session in wide["sessions"]}) > 180
    assert len({tuple(rule["rule_id"] for rule in check["rules"]) for check in checks}) > 0.99 * len(checks)
    assert len({call["input_hash"] for call in wide["model-calls"]}) > 2000


def test_a_size_of_nothing_is_refused():
    with pytest.raises(TallymarkError, match="at least one session"):
        collect(demo.STORY, 0)
