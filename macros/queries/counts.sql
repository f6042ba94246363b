{# A tile set, from one period's session counts and check counts. #}
{% macro tile_set(session_counts, check_counts) %}
    {%- set whole = param('procedure') ~ ' is null' -%}
    with sessions as (
        select
            {{ total('sessions', is_judged('status')) }} as judged,
            {{ total('sessions', "status = 'excluded'") }} as excluded,
            {{ total('sessions', is_in_progress('status')) }} as in_progress,
            {{ total('sessions', "status = 'failed'") }} as failed
        from {{ session_counts }}
    ),

    checks as (
        select
            {{ outcome_columns() }},
            {{ total(per_session('multi_problem')) }} as multi_problem_sessions,
            {%- for count in ['checks', 'goal_n', 'goals_reached', 'never_violations', 'suppressed'] %}
            {{ total(count) }} as {{ count }},
            {%- endfor %}
            {%- for count in ['excluded', 'in_progress', 'failed', 'unrated'] %}
            {{ total(count) }} as {{ count }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ check_counts }}
    )

    select
        measurable_sessions + not_measurable as sessions_checked,
        followed,
        deviated as need_attention,
        partial,
        not_measurable,
        measurable_sessions,
        followed_pct,
        {{ percent('deviated', 'measurable_sessions') }} as need_attention_pct,
        case when {{ whole }} then sessions.excluded else checks.excluded end as excluded,
        case when {{ whole }} then sessions.in_progress else checks.in_progress end as in_progress,
        case when {{ whole }} then sessions.failed else checks.failed end as failed,
        case when {{ whole }} then sessions.judged - measurable_sessions - not_measurable else unrated end as unrated,
        checks.checks,
        measurable_checks,
        pass_rate,
        goal_n,
        {{ percent('goals_reached', 'goal_n') }} as goal_rate,
        never_violations,
        suppressed,
        multi_problem_sessions
    from sessions
    cross join checks
{% endmacro %}


{# Aggregates over check counts: what tiles and trend buckets share. #}
{% macro outcome_columns() -%}
    {%- set measurable_sessions = total(rated_sessions() ~ ' - ' ~ per_session('not_measurable')) -%}
    {%- for outcome in ['followed', 'partial', 'deviated', 'not_measurable'] %}
    {{ total(per_session(outcome)) }} as {{ outcome }},
    {%- endfor %}
    {{ measurable_sessions }} as measurable_sessions,
    {{ percent(total(per_session('followed')), measurable_sessions) }} as followed_pct,
    {{ total(measurable_checks()) }} as measurable_checks,
    {{ percent(total('followed'), total(measurable_checks())) }} as pass_rate
{%- endmacro %}


{# A count of sessions. Under a procedure filter, a session is its one check of that procedure. #}
{% macro per_session(count) -%}
    case when {{ param('procedure') }} is null then session_{{ count }} else {{ count }} end
{%- endmacro %}


{% macro rated_sessions() -%}
    {{ per_session('checks') }}
{%- endmacro %}


{% macro measurable_checks() -%}
    (checks - not_measurable)
{%- endmacro %}


{# Aggregates over rule counts. #}
{% macro sum_rule_counts(where=none) -%}
    {%- for count in [
        'passes', 'fails', 'skipped', 'not_counted', 'suppressed',
        'present', 'present_measurable', 'present_followed', 'absent', 'absent_measurable', 'absent_followed',
    ] %}
    {{ total(count, where) }} as {{ count }},
    {%- endfor %}
    {{ total('passes + fails + not_counted + present + absent', where) }} as results
{%- endmacro %}


{# What a group of rated sessions cost. `costs` has calls, priced_calls and cost_usd. #}
{% macro session_cost_columns(costs, sessions, followed) -%}
    {%- set cost = 'case when ' ~ costs ~ '.calls > 0 then ' ~ costs ~ '.cost_usd else 0 end' -%}
    {{ usd(cost, over=sessions) }} as cost_per_session_usd,
    {{ usd(cost, over=followed) }} as cost_per_followed_usd,
    coalesce({{ costs }}.calls - {{ costs }}.priced_calls, 0) as unpriced_calls
{%- endmacro %}


{# Aggregates over spend counts: a spend row. #}
{% macro spend_columns() -%}
    {{ total('calls') }} as calls,
    {{ total('input_tokens') }} as input_tokens,
    {{ total('output_tokens') }} as output_tokens,
    {{ usd(total_cost()) }} as cost_usd,
    {{ total('calls - priced_calls') }} as unpriced_calls
{%- endmacro %}
