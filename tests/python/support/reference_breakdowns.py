"""Breakdowns and movers, worked out by picking each part's records anew."""

from fractions import Fraction
from math import ceil, exp, log, log10
from statistics import NormalDist

from support.reference_quality import THRESHOLDS, Scope, check_rate, grouped, percent, rounded
from support.reference_spend import count, left_out, spend_row, total, usd


def breakdown(keys, size, row_of, limit):
    """`row_of` gives the row of some keys together, or of all for None. A value has one place at every time."""

    def place(key):
        values = {name: value for name, value in key.items() if name not in ("day", "week")}
        alike = [each for each in keys if values.items() <= each.items()]
        return -sum(map(size, alike)), [(value is None, value) for value in values.values()]

    ranked = sorted(keys, key=place)
    rows = [row_of([key]) | {"key": key} for key in ranked[:limit]]
    rows.sort(key=lambda row: row["key"].get("week") or row["key"].get("day") or "")
    return {"total": row_of(None), "rows": rows} | ({"others": row_of(ranked[limit:])} if ranked[limit:] else {})


def distinct(keys):
    return list({tuple(key.items()): key for key in keys}.values())


def contribution(part, prior_part, whole, prior_whole):
    """Of four rate objects."""
    prior_rate = Fraction(prior_whole["passes"], prior_whole["n"])
    pull = (part["passes"] - prior_rate * part["n"]) / whole["n"]
    return rounded(100 * (pull - (prior_part["passes"] - prior_rate * prior_part["n"]) / prior_whole["n"]), 1)


def quality_breakdown(scope, spend, key_of, limit, is_by_time):
    """`key_of` takes a session and a procedure."""
    wholes = [scope, scope._prior()]

    def narrowed(whole, keys):
        if keys is None:
            return whole
        if "procedure" in keys[0]:
            [key] = keys
            return whole._of(key["procedure"])
        return Scope(whole.quality, whole.start, whole.end, {"where": lambda session: key_of(session, None) in keys})

    def row_of(keys):
        parts = [narrowed(whole, keys) for whole in wholes]
        now, prior = (part._tile_set() | spend.session_costs(part.rated) for part in parts)
        if is_by_time:
            return now
        return now | {
            "prior": prior,
            "contribution_points": contribution(*(check_rate(s.rated) for s in parts + wholes)),
        }

    checks = scope.rated + ([] if is_by_time else wholes[1].rated)
    keys = distinct(key_of(check.session, check.procedure_id) for check in checks)
    return breakdown(keys, lambda key: row_of([key])["sessions_checked"], row_of, limit)


def spend_metrics(calls):
    latencies = sorted(call.latency_ms for call in calls if call.latency_ms and not call.is_aggregate)

    def latency(share):
        value = latencies[ceil(share * len(latencies)) - 1]
        unit = 10 ** (int(log10(value)) - 1)
        return rounded(Fraction(value, unit)) * unit

    row, errors = spend_row(calls), count(call for call in calls if call.error)
    row |= {name: sum(getattr(c, name) or 0 for c in calls) for name in ("cache_read_tokens", "cache_write_tokens")}
    return row | {
        "cache_hit_pct": percent(row["cache_read_tokens"], row["input_tokens"]),
        "errors": errors,
        "error_pct": percent(errors, row["calls"]),
        **{f"latency_p{pct}_ms": latency(Fraction(pct, 100)) if latencies else None for pct in (50, 95)},
    }


def change_usd(now, prior):
    return None if None in (total(now), total(prior)) else usd(total(now) - total(prior))


def spend_change(calls, prior_calls, entry_of):
    """Each purpose's calls change first, and then its tokens, at their prior cost."""

    def tokens(calls, kind):
        return sum(getattr(call, f"{kind}_tokens") or 0 for call in calls)

    def weight(call, kind):
        entry = entry_of(call.model) or {"input": 1, "output": 1}
        cached = {name: tokens([call], name) for name in ("cache_read", "cache_write") if kind == "input"}
        counts = {kind: tokens([call], kind) - sum(cached.values())} | cached
        return sum(n * Fraction(entry.get(name, entry["input"])) for name, n in counts.items())

    now, prior = (grouped((c for c in s if c.cost is not None), lambda c: c.purpose) for s in (calls, prior_calls))
    by_calls = by_tokens = -total(prior_calls)
    for purpose in {*now, *prior}:
        new, old = now[purpose], prior[purpose]
        weights = {kind: sum(weight(call, kind) for call in old) for kind in ("input", "output")}
        grown = sum(each * tokens(new, kind) / tokens(old, kind) for kind, each in weights.items() if each)
        by_calls += total(old) * Fraction(count(new), count(old)) if old else total(new)
        by_tokens += total(old) * grown / sum(weights.values()) if old else total(new)
    volume, with_size, change = (
        Fraction(str(usd(x))) for x in (by_calls, by_tokens, total(calls) - total(prior_calls))
    )
    return left_out(calls) | left_out(prior_calls, "prior_") | {
        "cost_usd": usd(total(calls)), "prior_cost_usd": usd(total(prior_calls)), "change_usd": usd(change),
        "volume_usd": usd(volume), "size_usd": usd(with_size - volume), "rate_usd": usd(change - with_size),
    }  # fmt: skip


def spend_breakdown(calls, prior_calls, key_of, limit, is_by_time):
    def of(keys, calls):
        return [call for call in calls if keys is None or key_of(call) in keys]

    def row_of(keys):
        now, prior = of(keys, calls), of(keys, prior_calls)
        before = {} if is_by_time else {"prior": spend_metrics(prior), "change_usd": change_usd(now, prior)}
        return spend_metrics(now) | before

    keys = distinct(map(key_of, calls + ([] if is_by_time else prior_calls)))
    return breakdown(keys, lambda key: total(of([key], calls)) or 0, row_of, limit)


def parts_of(now, prior):
    """Each (by, value) of the records' labels, with its records and the rest's, in both windows."""
    for label in {label for record in now + prior for label in record.labels.items()}:
        own = [[record for record in side if label in record.labels.items()] for side in (now, prior)]
        rest = [[record for record in side if label not in record.labels.items()] for side in (now, prior)]
        yield label, own, rest


def is_beyond_chance(z_squared, parts):
    return z_squared is not None and 2 * NormalDist().cdf(-(z_squared**0.5)) < THRESHOLDS["mover_p"] / parts


def best_first(movers):
    """Of (label, its sums, whether it is only a new version, its strength, its row)."""

    def by_name(mover):
        by, value = mover[0]
        return by, value is None, str(value)

    alike = grouped(sorted(movers, key=lambda mover: (mover[0][0] == "version", by_name(mover))), lambda m: m[1])
    ranked = sorted((same[0] for same in alike.values()), key=lambda m: (m[2], -round(m[3], 9), by_name(m)))
    kept = ranked[:1] + [mover for mover in ranked[1:] if not mover[2]]
    return [{"by": label[0], "value": label[1]} | row for label, *_, row in kept[: THRESHOLDS["top_movers"]]]


def quality_movers(scope):
    """The movers, and each part's squared z scores."""
    prior = scope._prior()
    wholes = [check_rate(side.rated) for side in (scope, prior)]
    sessions = len({check.session.session_id for check in scope.rated})

    def rate(side):
        return side["passes"] / side["n"]

    def change(sides):
        return rate(sides[0]) - rate(sides[1]) if sides[0]["n"] and sides[1]["n"] else None

    def variance(sides):
        return sum((s["passes"] + 1) * (s["n"] - s["passes"] + 1) / (s["n"] + 2) ** 3 for s in sides)

    def pull(part, whole):
        p, share = rate(whole), part["n"] / whole["n"]
        own = max(part["passes"] * (1 - p) ** 2 + (part["n"] - part["passes"]) * p**2, part["n"] * p * (1 - p))
        spread = (1 - share) ** 2 * own + share**2 * (whole["n"] - part["n"]) * p * (1 - p)
        return (part["passes"] - part["n"] * p) / whole["n"], spread / whole["n"] ** 2

    parts, evidence, movers = list(parts_of(scope.checks, prior.checks)), {}, []
    for label, *sides in parts:
        own, rest = ([check_rate([c for c in s if c.result and c.session.eligible]) for s in each] for each in sides)
        together = 1 if label[0] == "procedure" or "procedure" in scope.filters else max(wholes[0]["n"] / sessions, 1)
        (pulls, spread), (pulled, prior_spread) = map(pull, own, wholes)
        of_rate = of_mix = None
        if None not in (change(own), change(rest)) and abs(change(own)) >= abs(change(rest)):
            of_rate = (change(own) - change(rest)) ** 2 / together / variance(own + rest)
        if (
            (pulls - pulled) * change(wholes) > 0
            and own[0]["n"] / wholes[0]["n"] > own[1]["n"] / wholes[1]["n"] * THRESHOLDS["mover_growth"]
            and change(wholes) ** 2 > THRESHOLDS["z"] ** 2 * together * variance(wholes)
        ):
            of_mix = (pulls - pulled) ** 2 / together / (spread + prior_spread)
        evidence[label] = [of_rate, of_mix]
        if is_beyond_chance(strength := largest(of_rate, of_mix), len(parts)):
            now, before = ({"measurable_checks": side["n"], "pass_rate": side["pass_rate"]} for side in own)
            row = now | {"prior": before, "contribution_points": contribution(*own, *wholes)}
            sums = tuple((side["passes"], side["n"]) for side in own)
            movers.append((label, sums, label[0] == "version" and of_mix is not None, strength, row))
    return best_first(movers), evidence


def largest(*numbers):
    return max((number for number in numbers if number is not None), default=None)


class Bill:
    """What some calls cost in the window and the prior one. A growth is the logarithm of a ratio, or None."""

    def __init__(self, sides):
        priced = [[call for call in side if call.cost is not None] for side in sides]
        self.cost = [float(sum(call.cost for call in side)) for side in priced]
        self.squares = [float(sum(call.cost**2 for call in side)) for side in priced]
        self.n = [count(side) for side in priced]
        self.price = [cost / n if n else None for cost, n in zip(self.cost, self.n, strict=True)]
        self.growth, self.call_growth, self.price_growth = (
            log(pair[0] / pair[1]) if all(pair) else None for pair in (self.cost, self.n, self.price)
        )

    def price_variance(self):
        return sum(s / cost**2 - 1 / n + 4 / n**2 for s, cost, n in zip(self.squares, self.cost, self.n, strict=True))


def spend_movers(calls, prior_calls, calls_a_session):
    """The movers, and each part's two squared z scores, the cost of its shift and the money that it explains."""
    whole, least_growth = Bill([calls, prior_calls]), log(THRESHOLDS["mover_growth"])
    change = whole.cost[0] - whole.cost[1]
    whole_moved = change**2 > THRESHOLDS["z"] ** 2 * calls_a_session * sum(whole.squares)
    parts, evidence, movers = list(parts_of(calls, prior_calls)), {}, []
    for label, sides, others in parts:
        own, rest, explained = Bill(sides), Bill(others), []
        share, price_z, shifted = sum(own.cost) / sum(whole.cost), None, None
        excess = own.cost[0] - own.cost[1] * whole.cost[0] / whole.cost[1]
        own_spread, rest_spread = (each.squares[0] + each.squares[1] * exp(2 * whole.growth) for each in (own, rest))
        share_z = excess**2 / calls_a_session / max(1e-30, (1 - share) ** 2 * own_spread + share**2 * rest_spread)
        elsewhere = rest.price[1] if rest.price[0] is None else rest.price[0]
        if None not in (own.price[0], elsewhere):
            shifted = (own.n[0] - own.n[1] * whole.n[0] / whole.n[1]) * (own.price[0] - elsewhere)
        if None not in (own.price_growth, rest.price_growth):
            apart = own.price_growth - rest.price_growth
            price_z = apart**2 / calls_a_session / (own.price_variance() + rest.price_variance())
            is_own = abs(own.price_growth) >= abs(rest.price_growth) and abs(apart) > least_growth
            if is_own and is_beyond_chance(price_z, len(parts)):
                rise = (own.cost[0] - own.cost[1]) * (1 if own.price_growth > 0 else -1)
                explained.append(min(abs(own.cost[0] * (1 - exp(-apart))), rise))
        is_new_version = label[0] == "version" and not explained
        if whole_moved and excess * change > 0 and is_beyond_chance(share_z, len(parts)):
            if rest.call_growth is not None and abs(rest.call_growth) < abs(whole.call_growth) - least_growth / 2:
                explained.append(min(abs(own.cost[0] - own.cost[1] * exp(rest.growth)), abs(change)))
            if shifted is not None and shifted / change > 0.5:
                explained.append(min(abs(shifted), abs(change)))
        evidence[label] = [price_z, share_z, shifted, money := largest(*explained)]
        if (money or 0) > whole.cost[1] / 100 and share < 1 and None not in map(total, sides):
            now, before = map(_mover_figures, sides)
            row = now | {"prior": before, "change_usd": change_usd(*sides)}
            movers.append((label, (*map(count, sides), *own.cost), is_new_version, money * (1 - share), row))
    return best_first(movers), evidence


def _mover_figures(calls):
    row = spend_metrics(calls)
    size = rounded(Fraction(row["input_tokens"] + row["output_tokens"], row["calls"])) if calls else None
    kept = ("calls", "cost_usd", "unpriced_calls", "partly_priced_calls", "cache_hit_pct")
    return {name: row[name] for name in kept} | {"tokens_per_call": size}
