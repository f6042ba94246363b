"""A copy from `tallymark init`, and taking a newer version into it."""

from pathlib import Path

import pytest

from support.service import environment, tallymark
from tallymark import __version__
from tallymark.errors import TallymarkError
from tallymark.tooling.building import copies
from tallymark.tooling.building.copies import BASE_FILE, merge, upgrade_copy, write_copy
from tallymark.tooling.building.project import (
    BUNDLED,
    VERSION_FILE,
    copy_project,
    find_project,
    project_files,
    settings_of,
)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def differing(project, other):
    files = [{path: (each / path).read_bytes() for path in project_files(each)} for each in (project, other)]
    return {str(path) for path, _ in files[0].items() ^ files[1].items()}


def merged(base, own, new):
    files, conflicts = merge(*({Path(name): text.encode() for name, text in each.items()} for each in (base, own, new)))
    return {str(path): text.decode() for path, text in files.items()}, set(map(str, conflicts))


@pytest.fixture
def released(tmp_path, monkeypatch):
    """What `init` of a made-up earlier version wrote."""
    copy_project(BUNDLED, older := tmp_path / "older")
    edit(older / "dbt_project.yml", "top_costs: 10", "top_costs: 5")
    (older / "models/queries").mkdir()
    (older / "models/queries/gone.sql").write_text("select 1")
    with monkeypatch.context() as patched:
        patched.setattr(copies, "BUNDLED", older)
        patched.setattr(copies, "__version__", "0.2.0")
        write_copy(tmp_path / "released")
    return tmp_path / "released"


def test_the_dbt_project_has_the_packages_version():
    assert settings_of(BUNDLED).version == __version__


def test_a_copy_takes_the_next_version_and_keeps_its_edits(tmp_path, monkeypatch):
    write_copy(own := tmp_path / "own")
    assert (own / VERSION_FILE).read_text() == f"{__version__}\n"
    edit(own / "dbt_project.yml", "min_n: 10", "min_n: 30")
    (own / "models/api/mine.sql").write_text("select 1")
    (health := own / "models/api/health.sql").write_bytes(health.read_bytes().replace(b"\n", b"\r\n"))
    copy_project(BUNDLED, newer := tmp_path / "newer")
    edit(newer / "dbt_project.yml", "top_costs: 10", "top_costs: 20")
    (newer / "models/api/health.sql").write_text("select 2")
    (newer / "models/api/report.sql").unlink()
    monkeypatch.setattr(copies, "BUNDLED", newer)
    monkeypatch.setattr(copies, "__version__", "99.0.0")
    for _ in range(2):
        assert upgrade_copy(own) == {}
        assert differing(own, newer) == {"dbt_project.yml", "models/api/mine.sql"}
    assert all(line in (own / "dbt_project.yml").read_text() for line in ("min_n: 30", "top_costs: 20"))
    monkeypatch.undo()
    for older in (upgrade_copy, find_project):
        with pytest.raises(TallymarkError, match=r"from Tallymark 99\.0\.0, and this is .*install"):
            older(own)


def test_an_edit_follows_a_file_that_moved():
    old, new = "models/a/x.sql", "models/b/x.sql"
    assert merged({old: "1\n2\n3\n"}, {old: "0\n2\n3\n"}, {new: "1\n2\n4\n"}) == ({new: "0\n2\n4\n"}, set())


def test_no_edit_is_lost_where_the_two_disagree():
    base = {"m/both": "1\n", "m/dropped": "1\n", "m/deleted": "1\n", "m/unwanted": "1\n", "old/x": "1\n"}
    own = {"m/both": "2\n", "m/dropped": "2\n", "m/added": "2\n", "old/x": "1\n", "old/mine": "2\n"}
    files, conflicts = merged(base, own, {"m/both": "3\n", "m/deleted": "3\n", "m/unwanted": "1\n", "m/added": "3\n"})
    assert conflicts == files.keys() == {"m/both", "m/dropped.edited", "m/deleted", "m/added", "old/mine"}
    assert files["m/both"] == f"<<<<<<< yours\n2\n||||||| before\n1\n=======\n3\n>>>>>>> tallymark-{__version__}\n"
    assert (files["m/dropped.edited"], files["old/mine"], files["m/deleted"]) == ("2\n", "2\n", "3\n")


def test_a_released_copy_gets_one_line_and_then_upgrades(released, tmp_path):
    env = environment(data_dir=tmp_path / "data", project_dir=None)
    edit(released / "dbt_project.yml", "min_n: 10", "min_n: 30")
    edit(released / "macros/definitions/check_result.sql", " or {{ out_of_order }} > 0 or not_", " or not_")
    refused = tallymark("serve", env=env, cwd=released, check=False)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert all(words in refused.stderr for words in ("0.2.0", "tallymark upgrade", "CHANGELOG.md"))
    assert not (tmp_path / "data").exists()
    tallymark("upgrade", env=env, cwd=released)
    assert differing(find_project(released), BUNDLED) == {"dbt_project.yml", "macros/definitions/check_result.sql"}
    assert not (released / "models/queries").exists()


def test_a_failed_upgrade_changes_nothing(released, tmp_path, monkeypatch):
    edit(released / "dbt_project.yml", "min_n: 10", "min_n: 30")
    copy_project(released, before := tmp_path / "before")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(TallymarkError, match="needs git"):
        upgrade_copy(released)
    assert not differing(released, before)
    write_copy(own := tmp_path / "own")
    (own / BASE_FILE).write_text("damaged")
    with pytest.raises(TallymarkError, match="restore it"):
        upgrade_copy(own)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("name: shop", "run `dbt deps`"), ("<<<<<<< yours\nname: a: b", "cannot be read"), ("[]", "cannot be read")],
)
def test_a_project_that_cannot_be_built_is_not_passed_over(tmp_path, monkeypatch, settings, cause):
    (tmp_path / "dbt_project.yml").write_text(settings)
    (tmp_path / "packages.yml").write_text("packages: [{local: ../tallymark}]")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TallymarkError, match=cause):
        find_project(None)


@pytest.mark.parametrize(("name", "is_used"), [("tallymark", True), ("unrelated", False), ("[unreadable", False)])
def test_a_project_is_found_from_its_subfolders(tmp_path, monkeypatch, name, is_used):
    (tmp_path / "dbt_project.yml").write_text(f"name: {name}")
    (tmp_path / "packages.yml").write_text("packages: []  # tallymark comes later")
    (tmp_path / "models/api").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "models/api")
    assert find_project(None) == (tmp_path if is_used else BUNDLED)
