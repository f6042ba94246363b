"""A comparison reads what its two releases hold, however long the workspace's history is."""

from psycopg import RawCursor

from support.records import DAY, release, sessions
from tallymark.storage.live import require_live_build
from tallymark.storage.store.connect import SET_LOCAL, connect


def nodes(plan):
    yield plan
    for child in plan.get("Plans", ()):
        yield from nodes(child)


def rows_read(node):
    return (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]


def test_it_reads_no_other_releases_rules_and_no_checks_without_a_case(workspace):
    rules = [{"rule_id": name, "text": name} for name in "rstuv"]
    workspace.send("releases", [release(number, *rules) for number in range(1, 61)])
    workspace.send("sessions", [*sessions(80, 100, release=59), *sessions(80, 100, release=60)])
    workspace.refresh()
    with connect(workspace.service.database_url) as connection, connection.transaction():
        model = require_live_build(connection).models["compare_releases"]
        statement, arguments = model.bind({"workspace": workspace.name, **DAY})
        connection.execute("analyze tallymark_raw.sessions, tallymark_raw.checks, tallymark_raw.published_rules")
        connection.execute(SET_LOCAL)
        explained = RawCursor(connection).execute(f"explain (analyze, format json) {statement}", arguments)
        [([plan],)] = explained.fetchall()
    scans = list(nodes(plan["Plan"]))
    assert sum(rows_read(scan) for scan in scans if scan.get("Relation Name") == "published_rules") == 10
    for index in ("checks_with_a_case", "sessions_with_a_case"):
        assert {rows_read(scan) for scan in scans if scan.get("Index Name") == index} == {0}
