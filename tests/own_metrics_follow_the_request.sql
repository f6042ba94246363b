-- The macros that only a team's own models use, against plain counts of the worked week's rows.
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
    {{ ref('quality_keys') }} (key_1, key_2, place) as (
        select key, null::text, (key = 'booking' is true)::int
        from (select distinct unnest(array[procedure_id, channel]) as key from {{ in_workspace('stg_checks') }} as checks) as keys
    ),
    listed (period, part) as (select 'current', unnest(array['"others"', '"total"', '{"procedure": "booking"}']::jsonb[]))

    select 200, json_build_object(
        'sessions', (select count(*) from {{ in_request('stg_sessions') }} as sessions),
        'parts', array(select sessions from ({{ sums_by_part('session_measures', ['sessions']) if execute }}) as parts order by part::text collate "C"),
        'ratios', array[{{ ratio('2', '3') }}, {{ ratio('2', '3', percent=true) }}, {{ ratio('2', '0') }}]
    )
{% endset %}

with counts as (
    select
        count(*) filter (where raw_table = 'sessions') as sessions,
        count(*) filter (where raw_table = 'checks' and procedure_id <> 'booking') as other_checks,
        count(*) filter (where raw_table = 'checks' and procedure_id = 'booking') as bookings,
        count(*) filter (where raw_table = 'checks' and procedure_id = 'booking' and channel = 'voice') as by_voice
    from {{ ref('worked_rows') }}
    cross join json_to_record(raw_row::json) as fields (day text, procedure_id text, channel text)
    where last_stage = 3 and day between '2026-03-09' and '2026-03-15'
)

select problem from counts
cross join {{ engine_relation('compare_worked_answers') }}($quoted${{ as_worked(statement) }}$quoted$, format('{"questions": [
    {"name": "all", "ask": {"by": "procedure"}, "answer": {"sessions": %1$s, "parts": [%2$s, %1$s, %3$s], "ratios": [0.67, 67, null]}},
    {"name": "one procedure", "ask": {"procedure": "booking", "by": "channel"}, "answer": {"sessions": %3$s, "parts": [%3$s, %3$s, 0]}},
    {"name": "on one channel", "ask": {"procedure": "booking", "channel": "voice"}, "answer": {"sessions": %4$s}}
]}', sessions, other_checks, bookings, by_voice)::jsonb) as problem
{%- if execute %}
union all
select 'a table that is not ours has no change log' where not {{ changes_unlogged('information_schema.sql_features') is true }}
union all
select 'our own tables have one' where {{ changes_unlogged(ref('stg_sessions')) is not false }}
{%- endif %}
