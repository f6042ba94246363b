"""Feeding many made-up comparisons to the macro `decided` in one statement."""

from collections import Counter
from typing import NamedTuple

_QUERY = """
    , rates as (
        select
            row_key, min(family) as family, min(kind) as kind,
            sum(cases * a_passes) as a_passes, sum(cases * a_n) as a_n,
            sum(cases * b_passes) as b_passes, sum(cases * b_n) as b_n
        from cases group by row_key
    ),
    tallies as (select * from cases where has_ids)
    select COLUMNS from ({{ decided('rates', 'tallies', OPTIONS) }}) as decisions order by row_key
"""
_TYPES = dict.fromkeys(("row_key", "family", "a_passes", "a_n", "b_passes", "b_n", "cases"), "int")


class Rate(NamedTuple):
    """`tallies` counts the cases that have each (A's passes, A's n, B's passes, B's n)."""

    tallies: dict
    has_ids: bool
    kind: str


def plain(a_passes, a_n, b_passes, b_n, kind="procedure"):
    return Rate({(a_passes, a_n, b_passes, b_n): 1}, False, kind)


def by_case(cases, kind="procedure"):
    return Rate(Counter(cases), True, kind)


def pairs(passed, failed, broke, fixed, kind="procedure"):
    return by_case({(1, 1, 1, 1): passed, (0, 1, 0, 1): failed, (1, 1, 0, 1): broke, (0, 1, 1, 1): fixed}, kind)


def decide(select, comparisons, columns="decision", options=""):
    """For each comparison, which is a list of rates, the columns of each rate. An `overall` row is the caller's."""
    rates = [(family, rate) for family, comparison in enumerate(comparisons) for rate in comparison]
    rows = [
        (row_key, family, *map(int, tally), int(count), rate.kind, rate.has_ids)
        for row_key, (family, rate) in enumerate(rates)
        for tally, count in rate.tallies.items()
        if count
    ]
    query = _QUERY.replace("COLUMNS", columns).replace("OPTIONS", options)
    found = iter(row if len(row) > 1 else row[0] for row in select(query, rows, **_TYPES, kind="text", has_ids="bool"))
    return [[next(found) for _ in comparison] for comparison in comparisons]
