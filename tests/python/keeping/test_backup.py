import json
import random
import shutil
import stat
import zipfile
from contextlib import suppress

import pytest
from typer.testing import CliRunner

from tallymark.cli import app
from tallymark.errors import ConflictError, InvalidError, NotFoundError, UnavailableError
from tallymark.storage import backup
from tallymark.storage.backup import back_up, read_manifest, restore
from tallymark.storage.live import require_live_build
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.postgres.programs import Account, find_server
from tallymark.storage.records import parse_batch
from tallymark.storage.refreshing.refresh import refresh
from tallymark.storage.removal import rollup_tables
from tallymark.storage.store import schema
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.tokens import create_token, hash_token, revoke_token

MANIFEST = "tallymark-backup.json"


def command(url, *arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), env={"TALLYMARK_DATABASE_URL": url})
    if result.exception:
        raise result.exception
    return result.stdout


def add_session(url, workspace="made-up"):
    session = b'{"session_id": "new", "started_at": "2026-03-01", "checks": [{"procedure_id": "p"}]}'
    with connect(url) as connection:
        store_batch(connection, workspace, "sessions", parse_batch("sessions", session).records)


def altered(original, path, member, change):
    with zipfile.ZipFile(original) as source, zipfile.ZipFile(path, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)) if name == member else source.read(name))
    return path


def restore_format(url, stored_backup, storage_format):
    file = stored_backup.with_name(f"format-{storage_format}.zip")
    manifest = read_manifest(file)
    assert manifest.storage_format == storage_format
    restore(url, file, manifest, replace=True)
    return url


def test_what_format_0002_added_is_restored(built, stored_backup, ask):
    url = restore_format(built, stored_backup, "0002")
    # Both sessions skipped a required step, and an override clears one. 3,000 million tokens at $1 a million.
    tiles = ask(url, "overview", workspace="newer")["tiles"]["current"]
    assert [tiles[name] for name in ("followed", "need_attention")] == [1, 1]
    assert ask(url, "usage", workspace="newer")["total"]["cost_usd"] == 3000
    with connect(url) as connection:
        added = "select case_id, attributes, score from tallymark_raw.checks where workspace = 'newer' order by 1"
        assert connection.execute(added).fetchall() == [(f"case-{name}", {"language": "de"}, 0.25) for name in "ab"]


@pytest.mark.parametrize("storage_format", schema.FORMATS)
def test_each_stored_backup_gives_the_figures_worked_by_hand(built, stored_backup, ask, storage_format):
    restored = restore_format(built, stored_backup, storage_format)
    # s1 followed; s2 skipped a step; an override clears s3 and a verdict clears s4; s5 was out of order.
    tiles = ask(restored, "overview")["tiles"]["current"]
    assert [tiles[name] for name in ("followed", "need_attention", "partial", "suppressed")] == [3, 1, 1, 2]
    assert tiles["pass_rate"] == 60
    procedure = ask(restored, "procedure", procedure="refund")
    ladder = [(rule["lineage_id"], rule["text"], rule["passes"], rule["n"]) for rule in procedure["rules"]]
    assert ladder == [("ask", "Find the reason", 3, 4), ("greet", "greet2", 1, 2), ("leak", "Share an address", 1, 1)]
    theme = procedure["themes"][0]
    assert (procedure["procedure_name"], theme["name"]) == ("Refund", "Care")
    assert theme["patterns"][0]["name"] == "Does not ask"
    [finding] = ask(restored, "rule", procedure="refund", rule_id="ask")["recent_findings"]
    assert (finding["reason"], finding["evidence"][0]["quote"]) == ("a\ttab, a\nline, \\N and é", 'No "why"')
    # 0.01755 with cache tokens, 0.1 as reported, and 0.0045 for a span whose wrapper does not count.
    total = ask(restored, "usage")["total"]
    assert (total["calls"], total["cost_usd"]) == (3, 0.12205)
    assert [(role["role"], role["input_per_m"]) for role in ask(restored, "model_prices")["roles"]] == [("check", 3)]
    with connect(restored) as connection:
        tokens = connection.execute("select token_hash, scope from tallymark_raw.tokens").fetchall()
    assert tokens == [(hash_token("a made-up token"), "read")]


def test_a_backup_restores_every_row_into_a_bare_database(restored, new_database, raw_rows, tmp_path):
    file, bare = tmp_path / "backup.zip", new_database(built=False)
    odd_defaults = restored + " options='-c datestyle=SQL,DMY -c extra_float_digits=0 -c timezone=Asia/Kolkata'"
    command(restored, "backup", file)
    add_session(restored, "another")
    assert "sessions 6" in command(odd_defaults, "backup", file)
    assert (stat.S_IMODE(file.stat().st_mode), list(tmp_path.iterdir())) == (0o600, [file])
    command(bare, "restore", file)
    assert raw_rows(bare) == raw_rows(restored)


def test_existing_data_goes_only_when_asked_and_its_rollups_with_it(restored, stored_backup, ask, raw_rows):
    before = [ask(restored, endpoint) for endpoint in ("overview", "usage")]
    add_session(restored)
    add_session(restored, "another")
    with connect(restored) as connection:
        refresh(connection, require_live_build(connection), "made-up")
        rows = raw_rows(restored)
        with pytest.raises(ConflictError, match="--replace"):
            command(restored, "restore", stored_backup)
        assert raw_rows(restored) == rows
        command(restored, "restore", stored_backup, "--replace")
        [tables] = rollup_tables(connection).values()
        assert {connection.execute(f"select count(*) from {table}").fetchone() for table in tables} == {(0,)}
    assert [ask(restored, endpoint) for endpoint in ("overview", "usage")] == before
    assert ask(restored, "list_workspaces") == {"workspaces": ["made-up"]}


def test_a_write_in_mid_backup_is_wholly_left_out(restored, monkeypatch, tmp_path):
    member = backup._member

    def write_first(table):
        if table == "sessions":
            add_session(restored)
        return member(table)

    monkeypatch.setattr(backup, "_member", write_first)
    tables = back_up(restored, tmp_path / "backup.zip").tables
    assert (tables["checks"].rows, tables["sessions"].rows) == (5, 5)


def test_a_failed_backup_leaves_the_earlier_one_and_no_other_file_is_replaced(
    restored, stored_backup, monkeypatch, tmp_path
):
    earlier, notes = tmp_path / "backup.zip", tmp_path / "notes.txt"
    shutil.copyfile(stored_backup, earlier)
    notes.write_text("mine")
    with pytest.raises(ConflictError, match="not a backup"):
        back_up(restored, notes)

    def disk_full(_):
        raise OSError("no space left")

    monkeypatch.setattr(backup.os, "fsync", disk_full)
    with pytest.raises(OSError, match="no space"):
        back_up(restored, earlier)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {
        earlier: stored_backup.read_bytes(),
        notes: b"mine",
    }


def test_any_damage_is_refused_or_harmless(stored_backup, tmp_path):
    def contents(path):
        manifest = read_manifest(path)
        with zipfile.ZipFile(path) as archive:
            return manifest, [archive.read(f"{table}.copy") for table in manifest.tables]

    chance, whole, file = random.Random(4), stored_backup.read_bytes(), tmp_path / "damaged.zip"
    expected = contents(stored_backup)
    for place in chance.sample(range(len(whole)), 150):
        file.write_bytes(whole[:place])
        with pytest.raises(InvalidError, match="damaged"):
            read_manifest(file)
        file.write_bytes(whole[:place] + bytes([whole[place] ^ chance.randrange(1, 256)]) + whole[place + 1 :])
        with suppress(InvalidError):
            assert contents(file) == expected


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        (MANIFEST, lambda _: json.dumps({"storage_format": "9999"}), "newer"),
        ("tokens.copy", lambda rows: rows + rows, "does not fit"),
        ("sessions.copy", lambda rows: rows.partition(b"\n")[2], "missing"),
    ],
)
def test_a_refused_file_changes_nothing(restored, stored_backup, raw_rows, tmp_path, member, change, cause):
    add_session(restored)
    rows = raw_rows(restored)
    with pytest.raises((ConflictError, InvalidError), match=cause):
        command(restored, "restore", altered(stored_backup, tmp_path / "altered.zip", member, change), "--replace")
    assert raw_rows(restored) == rows


def test_an_older_backup_is_migrated_and_a_newer_database_refused(
    new_database, stored_backup, ask, monkeypatch, tmp_path
):
    url, migrations = new_database(), tmp_path / "migrations"
    shutil.copytree(schema.MIGRATIONS, migrations)
    (migrations / "9000").mkdir()
    (migrations / "9000/made_up.sql").write_text(
        "-- The agent's name; shouted.\n"
        "alter table tallymark_raw.sessions add shouted text;\n"
        "update tallymark_raw.sessions set shouted = rtrim(upper(agent), ';%')"
    )
    with monkeypatch.context() as later:
        later.setattr(schema, "MIGRATIONS", migrations)
        later.setattr(schema, "FORMATS", [*schema.FORMATS, "9000"])
        command(url, "restore", stored_backup)
    for arguments in (["restore", stored_backup, "--replace"], ["backup", tmp_path / "backup.zip"]):
        with pytest.raises(ConflictError, match="newer"):
            command(url, *arguments)
    with connect(url) as connection:
        assert connection.execute("select shouted from tallymark_raw.sessions").fetchall() == [("BOT",)] * 5
    assert ask(url, "overview")["tiles"]["current"]["pass_rate"] == 60


@pytest.mark.slow
def test_from_postgres_15_to_18_and_back(stored_backup, raw_rows, tmp_path):
    file, seen = stored_backup, []
    for step, major in enumerate((15, 18, 15)):
        try:
            folder = find_server(Account.for_cluster(tmp_path), None, tmp_path, major)
        except UnavailableError:
            pytest.skip(f"PostgreSQL {major} is not installed")
        with PrivateServer(tmp_path / str(step), folder) as server, connect(server.url) as connection:
            assert connection.info.server_version // 10_000 == major
            restore(server.url, file, read_manifest(file))
            seen.append(raw_rows(server.url))
            back_up(server.url, file := tmp_path / f"{step}.zip")
    assert len(seen[0]["sessions"]) == 5
    assert seen[0] == seen[1] == seen[2]


def test_a_backup_of_the_wrong_database_replaces_none(restored, new_database, tmp_path):
    file, wrong = tmp_path / "backup.zip", new_database(built=False)
    command(restored, "backup", file)
    good = file.read_bytes()
    command(wrong, "migrate")
    for target in (file, tmp_path / "new.zip"):
        with pytest.raises(NotFoundError, match=r"empty.*TALLYMARK_DATABASE_URL"):
            command(wrong, "backup", target)
    add_session(wrong)
    with pytest.raises(ConflictError, match="another database"):
        command(wrong, "backup", file)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], good)
    # Once it has been moved there, it is the same database.
    command(wrong, "restore", file, "--replace")
    assert "sessions 5" in command(wrong, "backup", file)


def test_a_restore_brings_back_no_revoked_token(restored, tmp_path):
    with connect(restored) as connection:
        leaked = create_token(connection, "made-up", "write")
        command(restored, "backup", tmp_path / "backup.zip")
        revoke_token(connection, leaked)
        command(restored, "restore", tmp_path / "backup.zip", "--replace")
        assert connection.execute("select scope from tallymark_raw.tokens").fetchall() == [("read",)]
