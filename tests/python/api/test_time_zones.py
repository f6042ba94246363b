"""Days, weeks and months in any zone, held to zoneinfo."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from support.records import call, column
from support.shapes import CheckedWorkspace
from tallymark.errors import InvalidError
from tallymark.storage.records.settings import WorkspaceSettings
from tallymark.storage.store.connect import connect
from tallymark.storage.store.settings import store_settings
from tallymark.storage.store.writer import writing

# Each zone, with a day on which its clocks change or, if they never do, any day.
CHANGES = [
    ("Europe/Berlin", "2026-03-29"),
    ("CET", "2026-10-25"),
    ("America/Havana", "2026-11-01"),  # midnight comes twice
    ("America/Santiago", "2026-09-06"),  # midnight never comes
    ("America/Nuuk", "2026-03-28"),  # nor does the hour before it
    ("Australia/Lord_Howe", "2026-04-05"),  # by half an hour
    ("Asia/Kathmandu", "2026-05-31"),
    ("Pacific/Kiritimati", "2026-06-30"),
]


def utc(text):
    return datetime.fromisoformat(text).astimezone(UTC)


@pytest.mark.parametrize(("name", "day"), CHANGES)
def test_days_weeks_and_months_begin_where_zoneinfo_says(service, name, day):
    random, zone, middle = Random(name), ZoneInfo(name), utc(f"{day}T00:00Z")
    # Every quarter of an hour around the change, or a microsecond before it, and a few in the weeks about.
    quarters = [*range(-100, 200), *random.sample(range(-1500, 1500), 150)]
    instants = [middle + timedelta(minutes=15 * n, microseconds=-random.randrange(2)) for n in quarters]
    first, last = (
        date.fromisoformat(day) + timedelta(days) for days in (-random.randrange(1, 12), random.randrange(12))
    )
    dates = [each for at in instants if first <= (each := at.astimezone(zone).date()) <= last]
    expected = {
        "day": Counter(dates),
        "week": Counter(each - timedelta(each.weekday()) for each in dates),
        "month": Counter(each.replace(day=1) for each in dates),
    }
    own, other = CheckedWorkspace(service), CheckedWorkspace(service)
    own.send("settings", {"timezone": name})
    for workspace, tz in ((own, None), (other, name)):
        workspace.send("model-calls", [call(n, called_at=at.isoformat()) for n, at in enumerate(instants)])
        workspace.refresh()
        for by, counts in expected.items():
            rows = workspace.get("usage/breakdown", by=by, start=first, end=last, tz=tz)["rows"]
            assert {date.fromisoformat(row["key"][by]): row["calls"] for row in rows if row["calls"]} == counts


@pytest.mark.parametrize(
    ("window", "end", "expected"),
    [
        ("this_month", "2026-04-10T10:00Z", ["03-31T22:00:00", "04-10T10:00:00", "02-28T23:00:00", "03-10T11:00:00"]),
        ("this_month", "2026-03-31", ["02-28T23:00:00", "03-31T21:59:59", "01-31T23:00:00", "02-28T22:59:59"]),
        ("last_month", "2026-03-31T22:30Z", ["02-28T23:00:00", "03-31T21:59:59", "01-31T23:00:00", "02-28T22:59:59"]),
        ("7d", "2026-03-30", ["03-23T23:00:00", "03-30T21:59:59", "03-17T00:00:00", "03-23T22:59:59"]),
    ],
)
def test_windows_in_berlin(workspace, window, end, expected):
    workspace.send("settings", {"timezone": "europe/berlin"})
    filters = workspace.get("usage", window=window, end=end)["filters"]
    assert [filters[name][5:19] for name in ("start", "end", "prior_start", "prior_end")] == expected
    assert filters["timezone"] == "Europe/Berlin"


def test_a_new_zone_moves_stored_days(workspace):
    workspace.send("model-calls", call(called_at="2026-03-02T23:30Z"))
    for zone, day in (("UTC", "2026-03-02"), ("Asia/Tokyo", "2026-03-03")):
        workspace.send("settings", {"timezone": zone})
        for _ in ("live", "stored"):
            daily = workspace.get("usage", start="2026-03-01", end="2026-03-04")["daily"]
            assert column([row for row in daily if row["calls"]], "day") == [day]
            workspace.refresh()


def test_an_unknown_zone_is_refused(workspace):
    workspace.send("settings", {})
    refusals = (
        workspace.post("settings", {"timezone": "Mars/Olympus"}),
        workspace.request("GET", "usage?tz=Mars/Olympus"),
    )
    assert [(each.status_code, "'Mars/Olympus' is not a time zone" in each.text) for each in refusals] == [
        (422, True)
    ] * 2


def test_a_former_name_works_on_a_server_that_lacks_it(workspace):
    workspace.send("settings", {"timezone": "US/Eastern"})
    zones = [
        workspace.get("usage", tz=tz)["filters"]["timezone"] for tz in (None, "asia/calcutta", "Europe/Oslo", "UTC")
    ]
    assert zones == ["America/New_York", "Asia/Kolkata", "Europe/Oslo", "UTC"]


def test_a_zone_that_only_the_server_lacks_is_refused(service, workspace):
    (newer := WorkspaceSettings()).timezone = "Mars/Olympus"
    with connect(service.database_url) as connection:
        with pytest.raises(InvalidError, match="PostgreSQL lacks"), writing(connection, workspace.name) as writer:
            store_settings(writer, [newer])
        # As a backup from another server would bring it.
        workspace.send("settings", {"timezone": "UTC"})
        connection.execute(
            "update tallymark_raw.settings set timezone = 'Mars/Olympus' where workspace = %s", [workspace.name]
        )
    refusal = workspace.request("GET", "usage")
    workspace.send("settings", {"timezone": None})
    assert (refusal.status_code, "PostgreSQL lacks 'Mars/Olympus'" in refusal.text) == (422, True)


def test_a_budget_below_the_smallest_amount_is_refused(workspace):
    assert workspace.post("settings", {"monthly_budget_usd": 1e-20}).status_code == 422
