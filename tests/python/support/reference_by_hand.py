"""Parts of the worked answers that were worked out by hand from the records, by model and question."""

ZONE = "tz=Atlantic%2FReykjavik"


class Saying:
    """Equal to a text that has each of these pieces."""

    def __init__(self, *pieces):
        self.pieces = pieces

    def __eq__(self, text):
        return all(piece in text for piece in self.pieces)

    __hash__ = None

    def __repr__(self):
        return f"a text with {self.pieces}"


def refused(detail):
    return {"detail": detail}


def lines(**units):
    """Tokens are priced by the million, and searches by the thousand."""
    rows = []
    for unit, (count, rate) in units.items():
        per = 1000 if unit == "web_searches" else 10**6
        cost = rate and round(count * rate / per, 6)
        rows.append({"unit": unit, "count": count, "rate_usd": rate, "per": per, "cost_usd": cost})
    return {"cost_lines": rows}


def rates(sent, received, read=None, written=None):
    names = ["input_per_m", "output_per_m", "cache_read_per_m", "cache_write_per_m"]
    return dict(zip(names, [sent, received, read or sent, written or sent], strict=True))


def price(model, source, *per_million):
    return {"model": model, "source": source} | rates(*per_million)


def role(name, model, *per_million):
    return {"role": name, "model": model} | rates(*per_million)


def promise(day, times, where):
    rule = '"Never promise a day or an hour" of Refund an order'
    return {
        "key": f'["refund", "promise", "{day}"]',
        "text": f"The never rule {rule} was violated {times} times on {day}. Where: {where}.",
        "link": f"/rule?workspace=worked&in=refund&id=promise&start={day}&end={day}&{ZONE}",
    }


def alert(number, name, day, delivery, failure):
    raised = {"alert": name, "raised_at": f"2026-03-{day}T09:00:00Z"}
    return raised | {"text": f"Alert {number}.", "delivery": delivery, "failure": failure}


def decided(decision, *reasons):
    return {"decision": decision, "reasons": [Saying(reason) for reason in reasons]}


ALERTS = [
    alert(7, "never_rule_violated", 17, None, None),
    alert(6, "never_rule_violated", 17, None, None),
    alert(4, "never_rule_violated", 15, "pending", "webhook w1: 500; webhook w2: 404"),
    # Not yet tried, it waits behind the failures of alert 4.
    alert(5, "budget_reached", 12, "pending", "webhook w1: 500; webhook w2: 404"),
    alert(3, "budget_reached", 12, None, None),
    alert(2, "pass_rate_fell", 12, "failed", "webhook w1: 500; webhook w2: 503"),
    alert(1, "budget_reached", 10, "delivered", None),
]
BATCH = {"service_tiers": [price("heron", "workspace", 1, 5)]}
LARK, WREN = price("lark", "env", 0.25, 1), price("wren", "workspace", 0.5, 1.5)
ON_WREN = {"input_tokens": (1000, 0.5), "output_tokens": (100, 1.5)}
# The reference's sum for the month is 7.867633 by noon on the 20th, which is 19.5 of 31 days.
SPENT = "of the budget: ≥ $7.87 of $8.00. At this pace the month ends at ≥ $12.51."
LEFT_OUT = "Calls with no price, which that leaves out: 15. Calls that are only partly priced: 3."
MONTH = f"/spend?workspace=worked&window=this_month&end=2026-03-20T12%3A00%3A00Z&{ZONE}"

BY_HAND = {
    ("health", "always"): {"deployments": 1},
    ("list_workspaces", "the worked one"): {"workspaces": ["worked"]},
    ("compare_releases", "an unknown release"): refused('no release "9"'),
    ("compare_versions", "an unknown version"): refused('no version "Z"'),
    ("compare_releases", "two unknown releases"): refused('no release "8"'),
    ("compare_versions", "two unknown versions"): refused('no version "ZY"'),
    ("compare_versions", "a split with no test"): refused("split: it needs a `test`"),
    **dict.fromkeys(
        [("list_calls", "an offset with no order"), ("list_calls", "a cursor with an order")],
        refused("order: a sorted list is paged by `offset`, and any other by `cursor`"),
    ),
    ("get_call", "an unknown call"): refused('no model call "nope"'),
    ("get_session", "an unknown session"): refused('no session "nope"'),
    ("get_workspace", "an unknown workspace"): refused('no workspace "\\t"'),
    ("usage", "more than a year"): refused("start: a window is at most 366 days"),
    # C and D have a heat, and G has none.
    ("compare_versions", "a setting that one of three lacks"): {
        "differs": ["release", "heat", "prompt"], "sample_ratio": None,
    },
    ("compare_releases", "one release"): {"later_release": None} | decided("unknown", "There are not two releases"),
    ("overview", "a start after the end"): refused("start: it is after end"),
    ("procedure", "an unknown procedure"): refused('no procedure "nope"'),
    ("rule", "an unknown rule"): refused('no rule "nope" in procedure "refund"'),
    ("rule", "a step that was published but never run"): {
        "rule_id": "escalate", "text": "Call a manager", "kind": "step", "index": 2, "wordings": [],
        "overall": {"n": 0, "pass_rate": None, "interval": None, "thin": True},
    },
    ("get_call", "one token into a dearer tier"): {"price": price("heron", "workspace", 4, 20, 0.4)} | lines(
        input_tokens=(1001, 4), cache_read_tokens=(3000, 0.4), cache_write_tokens=(1000, 4), output_tokens=(400, 20)
    ),
    ("get_call", "web searches"): {"price": price("heron", "workspace", 2, 10, 0.2, 2.5)} | lines(
        input_tokens=(1000, 2), output_tokens=(100, 10), web_searches=(3, 10)
    ),
    ("get_call", "a tier with no rates"): lines(**ON_WREN) | {"price_note": Saying("service tier")},
    ("get_call", "searches with no rate"): lines(**ON_WREN, web_searches=(2, None)),
    ("get_call", "refused"): lines() | {"price_note": Saying("refused")},
    ("get_call", "timed out"): lines() | {"price_note": Saying("may have been billed")},
    ("model_prices", "a workspace's"): {
        "prices": [
            price("heron", "workspace", 2, 10, 0.2, 2.5) | BATCH | {"tiers": [{"above": 5000} | rates(4, 20, 0.4)]},
            LARK, WREN,
        ],
        "roles": [role("check", "wren", 0.5, 1.5), role("route", "lark", 0.25, 1), role("summary", "owl", None, None)],
    },
    ("model_prices", "before a price changed"): {
        "prices": [price("heron", "workspace", 3, 15, 0.3, 3.75) | BATCH | {"tiers": []}, LARK, WREN],
    },
    ("model_prices", "the deployment's"): {
        "prices": [LARK, price("wren", "env", 9, 9)],
        "roles": [role("check", "heron", None, None), role("route", "lark", 0.25, 1)],
    },
    ("list_alerts", "all"): {"total": 7, "next_offset": None, "webhooks": 2, "items": ALERTS},
    ("list_alerts", "a page"): {"total": 7, "next_offset": 2, "items": ALERTS[1:2]},
    ("budget_reached", "before it"): {"rows": []},
    ("budget_reached", "past the first mark"): {"rows": [{
        "key": "2026-03/80%/8", "link": MONTH,
        "text": f"Spend in March 2026 has reached 80% {SPENT} {LEFT_OUT} The most went on the purpose check (≥ $4.09).",
    }]},
    ("budget_reached", "past two marks, with a loose bar for movers"): {"rows": [{
        "key": "2026-03/70%/8", "link": MONTH, "text": Saying(f"70% {SPENT} {LEFT_OUT} Where it rose since last month"),
    }]},
    # Draft and edit each have five calls at $0.003 and one at $0.01. Ten more calls cost $0.00065 each.
    ("budget_reached", "purposes that tie"): {"rows": [{
        "key": "2026-04/0.1%/8", "text": Saying("$0.0565 of $8.00", "The most went on the purpose draft ($0.025)."),
    }]},
    # h2a and h2b, one of each agent.
    ("never_rule_violated", "a week of ties"): {"rows": [
        {
            "key": f'["{procedure}", "{rule}", "2026-04-09"]',
            "text": Saying(f'"{rule}" of {procedure} was violated 2 times', "release 6, agent di (1 of them)"),
        }
        for procedure in ("claim", "parcel") for rule in ("leak", "lie")
    ]},
    # Each of three procedures passes 6 of the sessions e1a to e4b, and 8 of g1a to h4b.
    ("pass_rate_fell", "a week of ties"): {"rows": [{
        "key": "2026-04-06",
        "text": Saying("75% of 24 checks to 50% of 48; audit from 75% of 8 checks to 50% of 16; claim from", "1 more."),
    }]},
    # b03 and b08; an override withdraws b04's.
    ("never_rule_violated", "a day with violations"): {"rows": [promise("2026-03-12", 2, "release 2, agent ada")]},
    # Alert 6 told of r6's overbooking, on what was March 18 in Auckland. Alert 7 has this very key, so the row stays.
    ("never_rule_violated", "two releases, and a rule told in another zone"): {
        "rows": [promise("2026-03-17", 2, "release 2, agent bo (1 of them)")],
    },
    ("never_rule_violated", "two agents with the most"): {
        "rows": [promise("2026-03-18", 5, "release 3, agent bo (2 of them)")],
    },
    # The overview's week, less z1.
    ("pass_rate_fell", "this week so far, with no bar"): {"rows": [{
        "key": "2026-03-09", "link": f"/?workspace=worked&start=2026-03-09&end=2026-03-15&{ZONE}",
        "text": Saying("order from 83% of 12 checks to 52% of 25; all procedures from 80% of 15 checks to 53% of 38."),
    }]},
    # March 7 to 10 has p08 to p13 and a01 to b01, and March 11 to 14 has b02 to b09.
    ("pass_rate_fell", "a steeper fall, with next to no bar"): {"rows": [{
        "key": "2026-03-11", "link": f"/?workspace=worked&start=2026-03-11&end=2026-03-17&{ZONE}",
        "text": Saying("order from 89% of 18 checks to 0% of 8; all procedures from 76% of 25 checks to 9% of 11."),
    }]},
    ("compare_releases", "the last two releases"): decided(
        "worse",
        "people would pass 17% (from 12 audits), against 83% (from 12)",
        "refund is worse: 2 of 13 checks passed, against 11 of 12",
        "(Ask for an ID) is worse: 2 of 12 results passed, against 11 of 11",
        # x4 and x5 failed and x7 is unrated, beside 16 that are rated.
        "3 of 19 sessions failed or are unrated, against 0 of 14",
    ),
    # c08 passed tone on release 2, and release 3 did not run it.
    ("compare_releases", "an unpublished release, with repeated cases"): decided(
        "unknown", "had that broken: c08.", "not ruled out: 4 of 6 checks passed, against 5 of 23"
    ),
    ("compare_releases", "the other way round, sequentially"): {"later_release": 3} | decided(
        "holds", "A fall of 30 points is ruled out: 14 of 17 checks passed, against 5 of 23"
    ),
    ("compare_releases", "a vanished procedure, with next to no bar"): decided(
        "worse",
        "violated in 1 of 5, against 3 of 13",
        "suppresses 0 of 5 results, against 1 of 14",
        "tone has vanished: 0 of 5 sessions were checked on it, against 2 of 17",
    ),
    # t2 and t3, against b06: Fisher's p is 0.31, which is under 1 / 2.
    ("compare_releases", "hidden findings and wordings that began together"): decided(
        "worse",
        "violated in 5 of 9, against 4 of 14",
        "(Ask for a photo) needs a review: a checker_wrong verdict suppresses 2 of 9 results, against 1 of 15",
    ),
    # Release 3 ran c01, c02 and c11. Each other case passed something on release 1.
    ("compare_releases", "absent cases count in one suite"): {"same_suite": True} | decided(
        "unknown", "9 cases passed before and did not run, and it would not hold had they broken:"
        " c03, c04, c05, c06, c07, c08, c09, c10, c12."
    ),
    ("compare_releases", "unless they are excused"): {"same_suite": True} | decided(
        "holds", "A fall of 80 points is ruled out: 4 of 6 checks passed, against 14 of 17"
    ),
    # 15 warm and 13 curt sessions, against 7 and 21: 64 / 7 + 64 / 21.
    ("compare_versions", "a test with its split"): {
        "sample_ratio": {"chi_squared": 12.19047619, "degrees_of_freedom": 1, "flagged": True},
        "decisions": [
            decided("worse", "1 of 11 results passed, against 11 of", "A has 15, not about 7; B has 13, not about 21"),
            decided("unknown", "do not follow its split", "1 of 1 checks passed, against 14 of 17"),
        ],
    },
    ("compare_versions", "pooled by config, the worse first"): {
        "versions": [{"label": "A", "agent": None, "release": None, "prompt": "warm", "sessions": 15, "checked": 15}],
        "sample_ratio": {
            "chi_squared": round(2 / 14, 9), "degrees_of_freedom": 1, "flagged": False,
            "arms": [{"label": "A", "sessions": 15, "expected": 14}, {"label": "B", "sessions": 13, "expected": 14}],
        },
        "decisions": [{"label": "A"} | decided("better", "15 of 18 checks passed, against 3 of 17")],
    },
}  # fmt: skip
