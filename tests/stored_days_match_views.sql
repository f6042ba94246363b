-- Every layer and span of every rollup adds up to what its measure's view gives: for the worked workspace, which is
-- rolled up for this test, and for the newest days of real data that this schema has stored.
{{ config(tags=['worked']) }}
-- depends_on: {{ ref('audit_measures') }}
-- depends_on: {{ ref('call_measures') }}
-- depends_on: {{ ref('call_session_measures') }}
-- depends_on: {{ ref('call_size_measures') }}
-- depends_on: {{ ref('check_measures') }}
-- depends_on: {{ ref('finding_measures') }}
-- depends_on: {{ ref('latency_measures') }}
-- depends_on: {{ ref('prompt_measures') }}
-- depends_on: {{ ref('repricing_measures') }}
-- depends_on: {{ ref('rule_measures') }}
-- depends_on: {{ ref('session_cost_measures') }}
-- depends_on: {{ ref('session_measures') }}
-- depends_on: {{ ref('theme_measures') }}

{% set worked -%}
    select 200, json_build_object('damaged', array({{ damaged_rollups(param('workspace'), "'-infinity'") }}))
{%- endset %}
{% set nothing_damaged = '{"questions": [{"name": "every rollup", "ask": {}, "answer": {"damaged": []}}]}' %}

select damage from ({{ compare_worked_answers(dollar_quoted(as_worked(worked)), nothing_damaged) }}) as worked (damage)
union all
select damage from (
    {% call(workspace, first_day) over_tested_workspaces() %}
        {{ damaged_rollups(workspace, midnight(first_day)) }}
    {% endcall %}
) as stored
