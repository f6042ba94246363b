"""No answer depends on which service started last, and none waits for a build."""

from contextlib import ExitStack

import pytest

from faults.support import live_schema, locked, small_project, waiting_on
from postgres.support import query
from support.records import MARCH, call
from support.service import environment, serving, wait_for

pytestmark = pytest.mark.slow


def jobs_in_trouble(service):
    return service.http.get("/healthz").raise_for_status().json().get("jobs", {})


def test_a_running_service_keeps_its_prices_and_its_build(new_database, tmp_path):
    url, project = new_database(), small_project(tmp_path / "project")
    before = live_schema(url)

    def start(name, **settings):
        return serving(environment(database_url=url, **settings), tmp_path / name)

    def spend(service):
        return service.workspace("w").get("usage", **MARCH)["total"]["cost_usd"]

    with ExitStack() as senior:
        first = senior.enter_context(start("first", model_prices='{"mine": [45, 0]}'))
        first.workspace("w").send("model-calls", call(model="mine", input_tokens=10**6))
        with start("bare", project_dir=project) as bare:
            wait_for(lambda: jobs_in_trouble(bare) == {"build": "failing"})
            assert (spend(first), spend(bare), live_schema(url)) == (45, 45, before)
            assert "an earlier service" in bare.log.read_text()
        with start("rolling", model_prices='{"mine": [7, 0]}') as rolling:
            wait_for(lambda: jobs_in_trouble(rolling) == {"prices": "failing"})
            assert spend(rolling) == 45
            senior.close()
            wait_for(lambda: spend(rolling) == 7 and not jobs_in_trouble(rolling))


def test_the_last_good_build_serves_while_a_changed_project_is_built(new_database, tmp_path):
    url, table = new_database(), "tallymark_raw.held"
    query(url, f"create table {table} ()")
    # A build that replaces another first fills its rollups, through these functions.
    functions = [
        f"create function {{{{ this.schema }}}}.{name}(text) returns int return null::int"
        for name in ("note_changes", "refresh_stretch")
    ]
    held = f"{{{{ config(post_hook={functions}) }}}} select 1 as one from {table}"
    project = small_project(tmp_path / "project", models__held=held)
    before = live_schema(url)
    with ExitStack() as hold:
        hold.enter_context(locked(url, table, "access exclusive"))
        with serving(environment(database_url=url, project_dir=project), tmp_path / "log") as service:
            wait_for(lambda: waiting_on(url, table), 120)
            service.workspace("w").send("model-calls", call(cost_usd=3))
            assert service.workspace("w").get("usage", **MARCH)["total"]["cost_usd"] == 3
            hold.close()
            wait_for(lambda: live_schema(url) != before, 120)
