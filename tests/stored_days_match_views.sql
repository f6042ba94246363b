-- What is stored of every measure adds up to what its view gives: for the worked workspace, which is stored for this
-- test, and for the newest stretch of real data that this schema has stored.
{{ config(tags=['worked']) }}

{% set statement = '(select statement from ' ~ ref('measures_unlike_their_views') ~ ')' %}
{% set nothing_damaged = '{"questions": [{"name": "every rollup", "ask": {"window": "365d"}, "answer": {"rows": []}}]}' %}

select damage from ({{ compare_worked_answers(statement, nothing_damaged) }}) as worked (damage)
union all
select damage from (
    {% call(workspace, first_day) over_tested_workspaces() %}
        {{ damaged_rollups(workspace) }}
    {% endcall %}
) as stored
