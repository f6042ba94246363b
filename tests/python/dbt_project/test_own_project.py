"""A team's edits to its copy of the project, as `tallymark diff` and `tallymark build` take them."""

import json

import psycopg
import pytest

from postgres.support import query
from support.checkout import edit, follow_the_walk_through
from support.records import MARCH, check, on, rule, session
from support.service import environment, serving
from tallymark.storage.live import require_live_build
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.tooling.building.build import BuildError, build_and_switch, trial_build
from tallymark.tooling.building.leaks import WORKSPACE, Suspect, _read_whole, leaks
from tallymark.tooling.building.project import BUNDLED, copy_project
from tallymark.tooling.building.worked.answers import answer_files
from tallymark.tooling.building.worked.needs import missing_endpoints

OTHER_THRESHOLDS = {
    "min_n: 10": "min_n: 30", "flag_points: 5": "flag_points: 2", " z: 1.96": " z: 2.58",
    "tolerance: 10": "tolerance: 3", "top_costs: 10": "top_costs: 2", "suspect_factor: 10": "suspect_factor: 3",
    "pass_score: 0.5": "pass_score: 0.9", "few_values: 100": "few_values: 20", "[80, 100]": "[50]",
}  # fmt: skip
WHOLE_ANSWER = """
    with answer as (select count(*) as sessions from {{ in_request('sessions') }} as sessions)
    {{ respond('answer') }}
"""
FOR_ALL = "{{ config(meta={'for_all_workspaces': true}) }}"
MEASURE = "{{ config(meta={'time': 'started_at'}) }} select stg_sessions.*, score from {{ ref('stg_sessions') }} "
LEAKS = {
    "api/by_ref": "select session_id from {{ ref('sessions') }}",
    "api/by_name": "select session_id from tallymark_raw.sessions",
    "api/half_cut": "select own.agent from {{ in_request('sessions') }} as own cross join {{ ref('checks') }}",
    "api/through_a_step": "select * from {{ ref('own_step') }}",
    "api/through_a_summary": "select * from {{ ref('own_summary') }}",
    "api/own_table": "select score from public.csat",
    "api/own_table_joined": "select score from {{ in_request('sessions') }} as s join public.csat using (session_id)",
    "api/no_schema": "with csat as (select * from csat) select score from csat",
    "api/a_rollup": "select followed from {{ this.schema }}.rollup_{{ ref('check_measures').name }}",
    "api/too_bold": FOR_ALL + "select session_id from {{ ref('sessions') }}",
    "measures/by_id_alone": MEASURE + "inner join public.csat using (session_id)",
    "measures/labelled_by_id": MEASURE + "left join public.polls using (session_id)",
    "measures/a_step_by_id": MEASURE + "inner join {{ ref('scored') }} as scored using (workspace, session_id)",
    "measures/ours_by_id": MEASURE + "join (select session_id, score from {{ ref('checks') }}) c using (session_id)",
    "measures/against_all": MEASURE + "cross join (select avg(score) as score from public.polls) as mean",
    "api/a_cut_step_by_id": "select score from {{ in_workspace('scored') }} as step",
    "api/only_if_asked": "select agent from {{ ref('sessions') }} where agent = {{ param('agent') }}",
    "api/or_else": "select score from public.polls where workspace = {{ param('workspace') }} or score > 1",
    "api/a_table_of_records": FOR_ALL + "select * from {{ ref('own_totals') }}",
    "api/responding": WHOLE_ANSWER.replace("in_request", "ref"),
    "alerts/counting": "select {{ param('workspace') }} as workspace, 1 as key, agent as text from {{ ref('checks') }}",
}  # fmt: skip
NO_LEAKS = {
    "metrics/own_step": "select agent from {{ ref('sessions') }}",
    "intermediate/own_summary": "select agent, count(*) as sessions from {{ ref('sessions') }} group by agent",
    "api/on_our_metrics": "select * from {{ ref('scoreboard') }} -- not tallymark_raw.sessions",
    "api/on_shared_prices": "select model from {{ ref('int_default_prices') }}",
    "api/for_all": FOR_ALL + "select score from public.csat",
    "metrics/cut_later": "select workspace, agent from {{ ref('sessions') }}",
    "api/cutting_a_step": "select agent from {{ in_workspace('cut_later') }} as step",
    "intermediate/own_totals": "{{ config(materialized='table') }} select count(*) from {{ ref('sessions') }}",
    "intermediate/scored": """
        select s.workspace, session_id, score from {{ ref('sessions') }} as s join public.polls using (session_id)""",
    "measures/joined": MEASURE + "inner join public.polls using (workspace, session_id)",
    "measures/left_joined": MEASURE + """left join (
        select workspace, session_id, avg(score) as score from public.polls group by 1, 2
    ) as polls using (workspace, session_id)""",
    "measures/looked_up": MEASURE + """cross join lateral (
        select max(score) as score from public.polls
        where polls.workspace = stg_sessions.workspace and polls.session_id = stg_sessions.session_id
    ) as best""",
    "measures/for_everyone": FOR_ALL.replace("true", "true, 'time': 'started_at'") + MEASURE.partition("}} ")[2]
        + "inner join public.csat using (session_id)",
    "api/on_our_sums": "select followed from ({{ summed('check_measures') }}) as sums",
    "api/on_that_measure": "select score from ({{ summed('for_everyone') }}) as sums",
    "api/own_table_cut": "select score from public.polls where {{ param('workspace') }} = workspace and score > 1",
    **{
        f"api/all_of_{path.stem}": f"select * from {{{{ in_workspace('{path.stem}') }}}} as records"
        for folder in ("marts", "measures") for path in BUNDLED.glob(f"models/{folder}/*.sql")
    },
    "api/all_time": "select count(*) from {{ in_workspace('checks') }} as checks",
}  # fmt: skip


@pytest.fixture
def own(project, tmp_path):
    copy_project(project, tmp_path / "own")
    return tmp_path / "own"


def judged(session_id, rule_status, day, **fields):
    return session(session_id, check(rule(rule_status)), started_at=on(day), **fields)


@pytest.mark.slow
def test_the_walk_through_under_other_thresholds(own, new_database, tmp_path):
    with serving(environment(database_url=new_database(), data_dir=tmp_path), tmp_path / "log") as service:
        workspace, other = service.workspace(), service.workspace()
        # Among the three newest days, which our tests look at, and not the newest record, which the team's test does.
        other.send("sessions", [judged("another", "done", 8, channel="mail")])
        workspace.send(
            "sessions",
            [
                judged("a", "done", 2, channel="chat", ended_at="2026-03-02T12:01:00Z"),
                judged("b", "skipped", 8, channel="chat", ended_at="2026-03-08T12:00:15Z"),
                judged("c", "done", 8, channel="chat"),
                judged("d", "not_applicable", 9, channel="chat"),
                judged("e", "done", 9, channel="voice"),
                session("unchecked", started_at=on(9), channel="voice"),
            ],
        )
        follow_the_walk_through(own)
        edit(own / "models/metrics/quality/quality_metrics.sql", "    goal_n,\n", "    goal_n, untagged_sessions,\n")
        (own / "models/api/whole_answer.sql").write_text(WHOLE_ANSWER)
        for old, new in OTHER_THRESHOLDS.items():
            edit(own / "dbt_project.yml", old, new)

        window = [f"--{name}={value}" for name, value in MARCH.items()]
        shown = service.run("diff", "--project-dir", own, "--limit=0", "--format=markdown", *window).stdout
        assert "mean_duration_seconds" in shown.replace("\\", "")
        assert "pass_rate_by_channel" in shown.replace("\\", "")
        # No workspace's data can fail a build.
        query(service.database_url, "insert into tallymark_raw.settings values (%s, 'Mars/Olympus')", [other.name])
        query(service.database_url, "update tallymark_raw.version_runs set runs = 7 where workspace = %s", [other.name])
        assert "run_tallies_match_rows: Got 1 result" in service.run("build", "--project-dir", own).stderr

        assert workspace.refresh() == 0
        assert workspace.get("insights/overview", **MARCH)["tiles"]["current"]["mean_duration_seconds"] == 37.5
        rows = workspace.get("insights/breakdown", by="channel", **MARCH)["rows"]
        assert [row["mean_duration_seconds"] for row in rows] == [37.5, None]
        assert [list(row.values()) for row in workspace.get("queries/pass_rate_by_channel", **MARCH)["rows"]] == [
            ["2026-03-02", "chat", 3, 67],
            ["2026-03-09", "chat", 0, None],
            ["2026-03-09", "voice", 1, 100],
        ]
        assert workspace.get("queries/whole_answer", **MARCH) == {"sessions": 6}
        for asked, untagged in [({}, 6), ({"procedure": "p"}, 5), ({"procedure": "other"}, 0)]:
            assert (
                workspace.get("insights/overview", **asked, **MARCH)["tiles"]["current"]["untagged_sessions"]
                == untagged
            )

        paths = service.http.get("/openapi.json").json()["paths"]
        overview, by_channel = (
            paths[f"/v1/workspaces/{{ws}}/{path}"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
            for path in ("insights/overview", "queries/pass_rate_by_channel")
        )
        assert "mean_duration_seconds" in overview["properties"]["tiles"]["properties"]["current"]["properties"]
        columns = by_channel["properties"]["rows"]["items"]["properties"]
        assert [column["type"][0] for column in columns.values()] == ["string", "string", "integer", "integer"]


@pytest.mark.slow
def test_a_model_that_could_read_another_workspace_is_refused(own, new_database):
    for name, text in (LEAKS | NO_LEAKS).items():
        (own / "models" / f"{name}.sql").write_text(text)
        if name.startswith("measures/"):
            described = f"models: [{{name: {name.partition('/')[2]}, columns: [{{name: score}}]}}]"
            (own / "models" / f"{name}.yml").write_text(described)
    edit(own / "models/api/health.sql", "select ", "select (select max(score) from public.csat) as score, ")
    query(url := new_database(), "create table public.csat (session_id text, score int)")
    query(url, "create table public.polls (workspace varchar, session_id text, score int)")
    with pytest.raises(BuildError) as refusal, trial_build(url, own):
        pass
    said = dict(line.split(" ", 1) for line in str(refusal.value).splitlines()[1:])
    assert said.keys() == {"health", *(name.partition("/")[2] for name in LEAKS)}, said
    assert said["by_name"].startswith("reads every workspace's rows of tallymark_raw.sessions. ")
    assert said["labelled_by_id"].startswith("shows every workspace all of public.polls. ")


@pytest.mark.slow
def test_a_measure_that_can_change_unseen_is_not_stored(own, new_database):
    scores = {"pure": "public.twice(1)", "reading": "public.best()", "timed": "(select * from {{ ref('hour') }})"}
    scores["made_by_dbt"] = "{{ function('worst') }}()"
    (own / "functions").mkdir()
    (own / "functions/worst.sql").write_text("select min(score) from public.polls")
    (own / "functions/worst.yml").write_text("functions: [{name: worst, returns: {data_type: integer}}]")
    (own / "models/intermediate/hour.sql").write_text("select extract(hour from now())::int")
    for name, score in scores.items():
        text = MEASURE.replace("'}", "', 'for_all_workspaces': true}").replace(", score", f", {score} as score")
        (own / f"models/measures/{name}.sql").write_text(text)
        (own / f"models/measures/{name}.yml").write_text(f"models: [{{name: {name}, columns: [{{name: score}}]}}]")
    query(url := new_database(), "create table public.polls (score int)")
    query(url, "create function public.best() returns int stable return (select max(score) from public.polls)")
    query(url, "create function public.twice(int) returns int immutable return 2 * $1")
    with trial_build(url, own) as build:
        stored = query(url, f"select array_agg(measure) from {build.schema}.stored_measures")
    assert scores.keys() & stored == {"pure"}
    assert {path.stem for path in BUNDLED.glob("models/measures/*.sql")} <= set(stored)


@pytest.mark.slow
def test_a_snapshot_that_would_lose_its_history_is_refused(own, new_database):
    (own / "snapshots").mkdir()
    (own / "snapshots/plans.sql").write_text(
        "{% snapshot plans %}{{ config(unique_key='id', strategy='check', check_cols='all') }}"
        "select 1 as id{% endsnapshot %}"
    )
    with pytest.raises(BuildError, match="plans would lose its history"):
        build_and_switch(new_database(), own)


def test_a_function_that_reads_a_table_is_refused(new_database):
    selects = {"reading": "select best()", "pure": "select twice(1)"}
    suspects = {name: Suspect(name, sql, False, [], {}) for name, sql in selects.items()}
    with psycopg.connect(new_database(built=False)) as connection:
        connection.execute("""
            create table polls (workspace text, score int);
            create function best() returns int language sql as 'select max(score) from polls';
            create function twice(int) returns int language plpgsql as 'begin return 2 * $1; end'""")
        (refusal,) = leaks(connection, "public", suspects)
    assert refusal.startswith("reading shows every workspace all of what public.best() reads")


@pytest.mark.parametrize(
    ("relations", "sent", "whole"),
    [
        ("Aggregate on (app.a)", "GROUP BY 1", ["app.a"]),
        ("Aggregate on (app.a)", "WHERE ((score > 1)) AND ((workspace = {0})) GROUP BY 1", []),
        ("Aggregate on (app.a)", "WHERE (((workspace = {0}) OR (score > 1))) GROUP BY 1", ["app.a"]),
        ("(app.a) INNER JOIN (app.b x)", "ON (((r1.id = r2.id)) AND ((r1.workspace = {0})))", ["app.a", "app.b"]),
        ("(app.a) INNER JOIN (app.b x)", "ON (((r2.workspace = {0})) AND ((r1.workspace = {0})))", []),
    ],
)
def test_foreign_tables_are_judged_by_what_their_server_is_sent(relations, sent, whole):
    """As postgres_fdw words its plans. Only a superuser could install it here."""
    assert list(_read_whole({"Relations": relations, "Remote SQL": sent.format(f"'{WORKSPACE}'")})) == whole


def test_a_renamed_tile_is_refused_though_its_answers_agree(own, new_database):
    for path in own.glob("tests/answers/*.sql"):
        path.write_text(path.read_text().replace('"need_attention"', '"troubled"'))
    with pytest.raises(BuildError, match=r"the service needs overview: tiles\.current\.need_attention,"):
        build_and_switch(new_database(), own)


def test_a_deleted_endpoint_is_refused(own, new_database):
    assert missing_endpoints(answer_files(own).keys() - {"usage", "budget_reached"}) == [
        "the service needs the endpoint usage, which models/api lacks"
    ]
    (own / "tests/answers/usage_answers.sql").unlink()
    with pytest.raises(BuildError, match="the service needs the endpoint usage"):
        build_and_switch(new_database(), own)


def test_bi_tools_get_the_pass_rate_of_the_api(service, workspace):
    results = ["done", "done", "skipped", "not_applicable"]
    sent = [judged(str(place), status, 2) for place, status in enumerate(results)]
    workspace.send("sessions", [*sent, judged("not yet rated", "skipped", 2, status="open")])
    with psycopg.connect(service.database_url) as connection:
        sums = "select sum(followed), sum(measurable) from tallymark.check_measures where workspace = %s"
        assert connection.execute(sums, [workspace.name]).fetchall() == [(2, 3)]
    assert workspace.get("insights/overview", **MARCH)["tiles"]["current"]["pass_rate"] == 67


def test_dbt_sees_an_endpoints_fields_as_columns(new_database):
    with connect(new_database()) as connection:
        sent = [judged("a", "done", 2), judged("b", "skipped", 3)]
        store_batch(connection, "acme", "sessions", parse_batch("sessions", json.dumps(sent).encode()).records)
        tested = f"select tiles -> 'current' -> 'pass_rate' from {require_live_build(connection).schema}.overview"
        assert connection.execute(tested.encode()).fetchall() == [(50,)]
