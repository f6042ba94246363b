"""The examples of models/worked, worked out with SciPy and statsmodels."""

import ast
import re
from itertools import product
from math import ceil, floor, hypot, lgamma, log, sqrt
from string import ascii_uppercase

import pytest
from scipy.stats import binom, binomtest, chi2, fisher_exact, hypergeom, norm
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import (
    confint_proportions_2indep,
    proportion_confint,
    proportions_ztest,
    samplesize_proportions_2indep_onetail,
)

from support.reference_quality import grouped, percent
from support.service import ROOT


def given(model):
    """The rows of the model's first `values`."""
    text = (ROOT / "models/worked" / f"{model}.sql").read_text()
    return ast.literal_eval(re.search(r"values\n(.*?)\n\),", text, re.DOTALL)[1].title().replace("\n", "").strip())


def near(expected):
    """The examples keep seven digits."""
    return pytest.approx(expected, rel=1e-6, abs=1e-9)


def z_test(a, a_n, b, b_n):
    return proportions_ztest([a, b], [a_n, b_n])[1] if 0 < a + b < a_n + b_n else 1


def wilson_margins(rate, n, is_corrected=False):
    """Below and above. A correction moves the count by a half towards the nearer edge."""
    count, alpha = rate * n, 2 * norm.sf(1.96)
    low = proportion_confint(max(count - 0.5 * (is_corrected and rate < 0.5), 0), n, alpha, "wilson")[0]
    high = proportion_confint(min(count + 0.5 * (is_corrected and rate > 0.5), n), n, alpha, "wilson")[1]
    return rate - low, high - rate


def audited(a, a_n, b, b_n):
    checks = 30 * a_n + 10 * b_n
    share = 30 * a_n / checks
    rate = share * a / a_n + (1 - share) * b / b_n
    weighted = [
        (share, wilson_margins(a / a_n, a_n, True)),
        (1 - share, wilson_margins(b / b_n, b_n, True)),
        (a / a_n - b / b_n, wilson_margins(share, checks)),
    ]
    below, above = (
        sqrt(hypot(*(weight * margins[side] for weight, margins in weighted)) ** 2 + abs(twice**2 - once**2))
        for side, twice, once in zip(
            (0, 1), wilson_margins(rate, checks / 2), wilson_margins(rate, checks), strict=True
        )
    )
    low, high = max(rate - below, 0), min(rate + above, 1)
    return {
        "audited_interval": [floor(100 * low), ceil(100 * high)]
        if high - low < 0.1
        else [round(100 * low), round(100 * high)],
        "audits_worth": [
            near(1.96**2 * end * (1 - end) / margin**2) if margin > 1e-12 else None
            for end, margin in ((low, below), (high, above))
        ],
    }


def statistics_examples(ask):
    examples, rows = sorted(given("statistics_examples"), key=lambda example: f"{example[0]},"), []
    labels = ["".join(letters) for length in (1, 2, 3) for letters in product(ascii_uppercase, repeat=length)]
    p_values = [z_test(*example[:4]) for example in examples]
    for example, p_value, adjusted in zip(examples, p_values, multipletests(p_values, method="holm")[1], strict=True):
        a, a_n, b, b_n, broke, fixed = example
        tail = sum(
            hypergeom.pmf(x, a_n + b_n, a + b, b_n) * binom.sf(b + broke - x - 1, broke + fixed, 0.5)
            for x in range(b_n + 1)
        )
        needed = samplesize_proportions_2indep_onetail(-0.05, max(a, a_n - a) / a_n, 0.8, alpha=2 * norm.sf(1.96))
        rows.append({
            "example": list(example), "p_value": near(p_value), "p_adjusted": near(adjusted), "exact_p": near(tail),
            "chi_squared_p": near(chi2.sf(broke, fixed + 1)), "sessions_needed": ceil(needed),
            "wilson_interval": [round(100 * end) for end in proportion_confint(a, a_n, method="wilson")],
            "rose_among_three": fisher_exact([[b, b_n - b], [a, a_n - a]], "greater").pvalue < 0.05 / 2 / 3,
            "log_factorial": pytest.approx(lgamma(a_n + 11), rel=1e-13), "label": labels[a_n - 1],
            "mix_adjusted_delta": percent(b, b_n) - percent(a, a_n) if min(a_n, b_n) >= 10 else None,
            **audited(a, a_n, b, b_n),
        })  # fmt: skip
    return {"rows": rows}


def boundary(level, a_n, b_n):
    """The z of a one-sided normal mixture."""
    information = a_n * b_n / (a_n + b_n) / 20
    return sqrt(2 * (1 + 1 / information) * log(1 + sqrt(1 + information) / (2 * level)))


def unrelated(family, kind, counts, ask):
    a, a_n, b, b_n = counts
    is_sequential = ask.get("sequential")
    # By hand: the kind's share of the 5%, over its rows. A step that never failed has one only under many looks.
    level = 0.05 * {
        (1, "overall"): 0.25, (1, "procedure"): 0.25 / 2, (1, "never"): 0.3,
        (1, "step"): 0.2 / (5 if is_sequential else 4),
        (2, "overall"): 0.5, (2, "procedure"): 0.5, (4, "procedure"): 0.25 / 2, (4, "step"): 0.1,
        (5, "procedure"): 0.25, (5, "never"): 0.15,
    }[family, kind]  # fmt: skip
    bar = norm.sf(boundary(level, a_n, b_n)) if is_sequential else level
    alpha = 2 * norm.sf(boundary(0.05, a_n, b_n)) if is_sequential else 0.1
    least, most = confint_proportions_2indep(b, b_n, a, a_n, "newcomb", alpha=alpha)
    change, points = b / b_n - a / a_n, percent(b, b_n) - percent(a, a_n)
    p = fisher_exact([[b, b_n - b], [a, a_n - a]], "less" if change < 0 else "greater").pvalue if change else 1
    if p < bar and change < 0 and (points <= -5 or kind == "never"):
        decision = "worse"
    elif min(a_n, b_n) < 10:
        decision = "unknown"
    else:
        holds = 100 * least > -ask.get("tolerance", 10)
        decision = "better" if p < bar and points >= 5 else "holds" if holds else "unknown"
    return {
        "decision": decision, "sizes": [a_n, b_n], "tested_as": [a_n, b_n, 0, 0], "fewest_cases": min(a_n, b_n),
        "deltas": near([least, change, most]), "delta_interval": [floor(100 * least), ceil(100 * most)],
        "one_sided_p": near(p), "p_threshold": near(bar), "p_value": near(z_test(*counts)),
    }  # fmt: skip


def decision_examples(ask):
    """Of cases, only plain pairs are known here. The promises of the rest are tested by simulation."""
    rows = {}
    for name, tallies in grouped(given("decision_examples"), lambda row: row[1].lower()).items():
        family, _, kind, has_ids, _, *counts = tallies[0]
        rows[name] = {} if has_ids or not counts[1] * counts[3] else unrelated(family, kind.lower(), counts, ask)
    rows["pairs"] = {"p_value": near(binomtest(12, 14).pvalue), "sizes": [50, 50], "tested_as": [0, 0, 12, 2]}
    # 80% of 100 audits against 60% of 120 is beyond one look's bar, 0.05 / 4 / 2, and within that of many looks.
    rows["audits that fell"] |= {} if ask.get("sequential") else {"decision": "worse"}
    # The rules take half of the audits' half.
    rows["audits beside a never rule"]["audit_test"] = near(
        [100, 100, fisher_exact([[70, 30], [80, 20]], "less").pvalue, 0.05 / 4]
    )
    # In the order of the rows' texts, where a name with a space is quoted.
    return {"rows": [rows[name] for name in sorted(rows, key=lambda name: f'"{name}"' if " " in name else name)]}
