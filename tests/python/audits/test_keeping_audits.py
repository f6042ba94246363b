"""Audits as records: their history, what the answer to a batch counts, and going with their session."""

import pytest

from support.records import audit, check, session
from support.service import tallymark
from tallymark.storage.store.connect import connect

FOLLOWED = session("s", check(result="followed"), check(procedure_id="q", result="followed"))


def stored(workspace, columns, table):
    with connect(workspace.service.database_url) as connection:
        listing = f"select {columns} from tallymark_raw.{table} where workspace = %s order by 1"
        return connection.execute(listing, [workspace.name]).fetchall()


def test_an_audit_waits_for_its_check_and_outlasts_a_resending(workspace):
    answer = workspace.send("audits", [audit(True), audit(False)])
    assert (answer["unmatched"], answer["replaced"]) == (2, 1)
    for _ in range(2):
        workspace.send("sessions", FOLLOWED)
        assert stored(workspace, "procedure_id, has_audit", "checks") == [("p", True), ("q", False)]
    for _ in range(2):
        assert workspace.send("audits", audit(None))["unmatched"] == 0
    assert stored(workspace, "has_audit", "checks") == [(False,), (False,)]
    assert [passed for _, passed in stored(workspace, "sequence, passed", "audits")] == [True, False, None]


def test_deleting_a_session_takes_its_audits(workspace):
    workspace.send("sessions", FOLLOWED)
    workspace.send("audits", [audit(True), audit(True, "other")])
    assert workspace.request("DELETE", "sessions/s").status_code == 204
    assert stored(workspace, "session_id", "audits") == [("other",)]


@pytest.mark.parametrize("is_remote", [False, True])
def test_an_import_says_how_many_are_unmatched(workspace, tmp_path, is_remote):
    workspace.send("sessions", FOLLOWED)
    (labels := tmp_path / "labels.csv").write_text("Session;Procedure;Pass/fail\ns;p;FAIL\ns;typo;pass\n")
    service = workspace.service
    remote = ["--url", service.url] if is_remote else []
    env = service.env | {"TALLYMARK_TOKEN": service.env["TALLYMARK_ADMIN_TOKEN"]}
    said = tallymark("import", "audits", labels, "--workspace", workspace.name, *remote, env=env).stdout
    assert "imported 2 audits, unmatched (kept until what they name arrives): 1" in said
    assert stored(workspace, "procedure_id, passed", "audits") == [("p", False), ("typo", True)]
