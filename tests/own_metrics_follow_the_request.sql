-- The macros that only a team's own models use. Of the worked week's 41 sessions, 14 have a check of `booking`: 6 by voice.
{{ config(tags=['worked']) }}
-- depends_on: {{ ref('worked_rows') }}

{% set statement %}
    with {{ ref('request') }} as (
        select '2026-03-09Z'::timestamptz as first_at, '2026-03-15 23:59:59.999999Z'::timestamptz as last_at
    )

    select 200, json_build_object(
        'sessions', (select count(*) from {{ in_request('stg_sessions') }} as sessions),
        'ratios', array[{{ ratio('2', '3') }}, {{ ratio('2', '3', percent=true) }}, {{ ratio('2', '0') }}]
    )
{% endset %}

select * from {{ engine_relation('compare_worked_answers') }}($quoted${{ as_worked(statement) }}$quoted$, '{"questions": [
    {"name": "all", "ask": {}, "answer": {"sessions": 41, "ratios": [0.67, 67, null]}},
    {"name": "one procedure", "ask": {"procedure": "booking"}, "answer": {"sessions": 14}},
    {"name": "on one channel", "ask": {"procedure": "booking", "channel": "voice"}, "answer": {"sessions": 6}}
]}')
{%- if execute %}
union all
select 'a table that is not ours has no change log' where not {{ changes_unlogged('information_schema.sql_features') is true }}
union all
select 'our own tables have one' where {{ changes_unlogged(ref('stg_sessions')) is not false }}
{%- endif %}
