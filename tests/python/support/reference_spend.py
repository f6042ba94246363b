"""The spend answers, worked out call by call in exact fractions from the records of a `History`."""

from datetime import datetime, timedelta
from fractions import Fraction
from statistics import median_low
from types import SimpleNamespace

from support.reference_quality import THRESHOLDS, grouped, outcomes, rounded

ENTRY_OF = {"m": "m", "acme/M-20260101": "m", "n": "n", "mystery": None}
_UNSAID = dict.fromkeys(["provider", "service_tier", "error", "latency_ms", "requests"]) | {
    "extra_usage": {},
    "is_aggregate": False,
}


def total(calls):
    billed = [call.cost for call in calls if not was_refused(call)]
    priced = [cost for cost in billed if cost is not None]
    return sum(priced) if priced or not billed else None


def was_refused(call):
    return getattr(call, "error", None) == "RateLimitError"


def count(calls):
    return sum(call.requests or 1 for call in calls)


def usd(amount, over=1):
    return rounded(Fraction(amount) / over, 6) if amount is not None and over else None


def mean(values):
    known = [Fraction(value) for value in values if value is not None]
    return sum(known) / len(known) if known else None


def mean_tokens(calls, field):
    known = [call for call in calls if getattr(call, field) is not None]
    return rounded(Fraction(sum(getattr(call, field) for call in known), count(known))) if known else None


def dearest(calls, field):
    groups = grouped(calls, lambda call: getattr(call, field))
    return sorted(groups.items(), key=lambda group: (-(total(group[1]) or 0), group[0]))


def spend_row(calls):
    return {
        "calls": count(calls),
        "input_tokens": sum(call.input_tokens or 0 for call in calls),
        "output_tokens": sum(call.output_tokens or 0 for call in calls),
        "cost_usd": usd(total(calls)),
    } | left_out(calls)


def left_out(calls, prefix=""):
    return {
        f"{prefix}unpriced_calls": count(call for call in calls if call.cost is None),
        f"{prefix}partly_priced_calls": count(call for call in calls if call.is_partly_priced),
    }


def gap(call):
    if call.cost_usd is None or call.table_cost is None:
        return 0
    low, high = sorted([call.cost, call.table_cost])
    return high - low if high > 10 * low else 0


class Spend:
    def __init__(self, records, is_asked=bool):
        self.prices = sorted(records.prices.values(), key=lambda price: price["effective_from"] or "")
        self.calls = [SimpleNamespace(**_UNSAID | call) for call in records.calls.values()]
        for call in self.calls:
            call.at, call.day = datetime.fromisoformat(call.called_at), call.called_at[:10]
            call.table_cost = self.price(call, call.model, call.day)
            call.cost = call.table_cost if call.cost_usd is None else Fraction(call.cost_usd)
            call.is_partly_priced = call.cost_usd is None and self.leaves_out(call, call.model, call.day)
        self.calls = list(filter(is_asked, self.calls))

    def leaves_out(self, call, model, day):
        if was_refused(call) or self.price(call, model, day) is None:
            return False
        entry = self.entry(model, day, call.service_tier)
        return (
            (call.output_tokens is None and Fraction(self.rates(call, model, day)["output"]) > 0)
            or (call.input_tokens is None and bool(call.output_tokens) and Fraction(entry["input"]) > 0)
            or entry.get("service_tier") != call.service_tier
            or any(unit not in entry.get("extra_prices", {}) for unit in call.extra_usage)
        )

    def entry(self, model, day, service_tier=None):
        entries = [p for p in self.prices if p["model"] == ENTRY_OF[model] and (p["effective_from"] or "") <= day]
        by_tier = {entry.get("service_tier"): entry for entry in entries}
        return by_tier.get(service_tier) or by_tier.get(None)

    def rates(self, call, model, day):
        entry, size = self.entry(model, day, call.service_tier), 0 if call.is_aggregate else call.input_tokens or 0
        return entry and [entry, *(tier for tier in entry["tiers"] if size > tier["above"])][-1]

    def price(self, call, model, day):
        rates, tokens = self.rates(call, model, day), call.input_tokens or 0
        if was_refused(call):
            return 0
        if not rates or call.input_tokens is call.output_tokens is None:
            return None
        reads, writes = call.cache_read_tokens or 0, call.cache_write_tokens or 0
        counts = {
            "input": tokens - reads - writes, "cache_read": reads, "cache_write": writes,
            "output": call.output_tokens or 0,
        }  # fmt: skip
        per_thousand = self.entry(model, day, call.service_tier).get("extra_prices", {})
        extra = sum(n * Fraction(per_thousand.get(unit, 0)) / 1000 for unit, n in call.extra_usage.items())
        return extra + sum(n * Fraction(rates.get(name) or rates["input"]) for name, n in counts.items()) / 10**6

    def within(self, start, end):
        return [call for call in self.calls if datetime.fromisoformat(start) <= call.at <= datetime.fromisoformat(end)]

    def session_costs(self, checks):
        sessions = {check.session.session_id for check in checks}
        calls = [call for call in self.calls if call.session_id in sessions and not call.is_shadow]
        return {
            "cost_per_session_usd": usd(total(calls), len(sessions)) if calls else None,
            "cost_per_followed_usd": usd(total(calls), outcomes(checks)["followed"]) if calls else None,
            **left_out(calls),
        }

    def usage(self, start, end):
        calls = self.within(start, end)
        first, last = (datetime.fromisoformat(each).date() for each in (start, end))
        days = [str(first + timedelta(n)) for n in range((last - first).days + 1)]
        sessions = len({call.session_id for call in calls} - {None})
        suspects = sorted(filter(gap, calls), key=lambda call: (-gap(call), call.call_id))
        return {
            "total": spend_row(calls),
            "by_purpose": [{"purpose": name} | spend_row(each) for name, each in dearest(calls, "purpose")],
            "by_model": [{"model": name} | spend_row(each) for name, each in dearest(calls, "model")],
            "daily": [{"day": day} | spend_row([call for call in calls if call.day == day]) for day in days],
            "sessions": sessions,
            "per_session_usd": usd(total([call for call in calls if call.session_id]), sessions),
            "shadow_cost_usd": usd(total([call for call in calls if call.is_shadow])),
            "suspect_calls": [
                {name: getattr(call, name) for name in ("call_id", "model", "purpose", "input_tokens", "output_tokens")}
                | {"cost_usd": usd(call.cost), "table_cost_usd": usd(call.table_cost)}
                for call in suspects[: THRESHOLDS["top_costs"]]
            ],
            **left_out([call for call in calls if call.session_id], "session_"),
            **left_out([call for call in calls if call.is_shadow], "shadow_"),
        }

    def costs(self, start, end):
        calls = [call for call in self.within(start, end) if not call.is_shadow]
        length = datetime.fromisoformat(end) - datetime.fromisoformat(start)
        if not (length + timedelta.resolution) % timedelta(1):
            length += timedelta.resolution
        weeks = Fraction(length // timedelta.resolution, timedelta(7) // timedelta.resolution)
        purposes, mismatches, outliers = dearest(calls, "purpose"), [], []
        most = THRESHOLDS["top_costs"]
        all_mean = (total(calls) or 0) / Fraction(count(call for call in calls if call.cost is not None) or 1)
        for purpose, own in sorted(purposes, key=lambda group: group[0]):
            scored = [call for call in own if call.quality_score]
            cost, quality = mean(call.cost for call in scored), mean(call.quality_score for call in scored)
            if cost and cost > all_mean and quality < Fraction(1, 2):
                row = {"avg_cost": usd(cost), "avg_quality_score": rounded(quality, 3), "call_count": len(scored)}
                mismatches.append((cost, row | {"task_type": purpose} | left_out(scored)))
            sized = [call for call in own if call.input_tokens is not None and not call.is_aggregate]
            median = median_low([call.input_tokens for call in sized] or [0])
            outliers += [(call, median) for call in sized if 0 < 2 * median < call.input_tokens]
        outliers.sort(key=lambda pair: (pair[0].cost is None, -(pair[0].cost or 0), pair[0].call_id))
        return {
            "top_cost_centers": [
                {
                    "task_type": purpose, "total_cost": usd(total(own)), "call_count": count(own), **left_out(own),
                    "avg_tokens_in": mean_tokens(own, "input_tokens"),
                    "avg_tokens_out": mean_tokens(own, "output_tokens"),
                }
                for purpose, own in purposes[:most]
            ],
            "system_prompt_groups": [
                {
                    "hash": name, "call_count": count(own), "estimated_weekly_cost": usd(total(own), weeks),
                    "avg_tokens_in": mean_tokens(own, "input_tokens"),
                    "sample_invocation_id": min(call.call_id for call in own), **left_out(own),
                }
                for name, own in dearest([call for call in calls if call.input_hash], "input_hash")
                if count(own) >= THRESHOLDS["min_prompt_calls"]
            ][:most],
            "quality_cost_mismatches": [row for _, row in sorted(mismatches, key=lambda pair: -pair[0])],
            "token_bloat_outliers": [
                {
                    "invocation_id": call.call_id, "task_type": call.purpose, "tokens_in": call.input_tokens,
                    "median_for_type": median, "ratio": rounded(Fraction(call.input_tokens, median), 2),
                    "cost_usd": usd(call.cost), **left_out([call]),
                }
                for call, median in outliers[:most]
            ],
        }  # fmt: skip

    def estimate(self, models, start, end):
        def repriced(call):
            model = models.get(call.purpose)
            if not model or (cost := self.price(call, model, "9999")) is None:
                return call
            changed = {"cost": cost, "is_partly_priced": self.leaves_out(call, model, "9999")}
            return SimpleNamespace(**vars(call) | changed)

        def figures(own):
            after = [repriced(call) for call in own]
            pairs = [(old.cost, new.cost) for old, new in zip(own, after, strict=True)]
            changes = [SimpleNamespace(cost=None if None in pair else pair[1] - pair[0]) for pair in pairs]
            return {
                "calls": count(own),
                "actual_usd": usd(total(own)),
                "estimated_usd": usd(total(after)),
                "change_usd": usd(total(changes)),
                "actual_per_session_usd": usd(total([call for call in own if call.session_id]), sessions),
                "estimated_per_session_usd": usd(total([call for call in after if call.session_id]), sessions),
                **left_out(own),
                **left_out(after, "estimated_"),
            }

        def row(purpose, own):
            found = {"purpose": purpose} | figures(own)
            if purpose in models and not self.entry(models[purpose], "9999"):
                found |= {"estimated_usd": None, "change_usd": None, "estimated_per_session_usd": None}
            if purpose in models and all(repriced(call) is call for call in own):
                found["change_usd"] = None
            return found

        calls = self.within(start, end)
        sessions = len({call.session_id for call in calls} - {None})
        unpriced = {call.model for call in calls if call.cost is None and not self.entry(call.model, call.day)}
        return figures(calls) | {
            "by_purpose": [row(name, own) for name, own in dearest(calls, "purpose")],
            "unpriced": sorted(unpriced | {model for model in models.values() if not self.entry(model, "9999")}),
        }
