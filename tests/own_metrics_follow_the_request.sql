-- The macros that only a team's own models use. Of the worked week's 41 sessions, 14 have a check of `booking`: 6 by voice.
-- The other procedures have 38 checks.
{{ config(tags=['worked']) }}
-- depends_on: {{ ref('worked_rows') }} {{ ref('session_measures') }}

{% set statement %}
    with {{ ref('request') }} as (
        select '2026-03-09Z'::timestamptz as first_at, '2026-03-15 23:59:59.999999Z'::timestamptz as last_at
    ),

    -- These stand in for the engine's steps, which dbt cannot put inside a text. Only `booking` has a row of its own.
    {{ ref('breakdown_periods') }} (period, bucket, during) as (values ('current', null::date, '[2026-03-09Z,2026-03-16Z)'::tstzrange)),
    {{ ref('freshness') }} (measure, stale) as (values (null, '{(,)}'::tstzmultirange)),
    {{ ref('attribute_times') }} (started_at) as (values ('{(,)}'::tstzmultirange)),
    {{ ref('quality_keys') }} (keys, place) as (
        select array[key, null], (key = 'booking' is true)::int from unnest('{booking,refund,tone,voice,chat,null}'::text[]) as key
    ),
    listed (period, part) as (select 'current', unnest(array['"others"', '"total"', '{"procedure": "booking"}']::jsonb[]))

    select 200, json_build_object(
        'sessions', (select count(*) from {{ in_request('stg_sessions') }} as sessions),
        'parts', array(select sessions from ({{ sums_by_part('session_measures', ['sessions']) if execute }}) as parts order by part::text collate "C"),
        'ratios', array[{{ ratio('2', '3') }}, {{ ratio('2', '3', percent=true) }}, {{ ratio('2', '0') }}]
    )
{% endset %}

select * from {{ engine_relation('compare_worked_answers') }}($quoted${{ as_worked(statement) }}$quoted$, '{"questions": [
    {"name": "all", "ask": {"by": "procedure"}, "answer": {"sessions": 41, "parts": [38, 41, 14], "ratios": [0.67, 67, null]}},
    {"name": "one procedure", "ask": {"procedure": "booking", "by": "channel"}, "answer": {"sessions": 14, "parts": [14, 14, 0]}},
    {"name": "on one channel", "ask": {"procedure": "booking", "channel": "voice"}, "answer": {"sessions": 6}}
]}')
{%- if execute %}
union all
select 'a table that is not ours has no change log' where not {{ changes_unlogged('information_schema.sql_features') is true }}
union all
select 'our own tables have one' where {{ changes_unlogged(ref('stg_sessions')) is not false }}
{%- endif %}
