{# Additive counts of one span of one day. `span` is described at count_span.
   They are stored as int, which is narrower than bigint and several times quicker to add up. #}

{% macro count_sessions(span) %}
    select
        {{ span.columns }},
        status,
        count(*)::int as sessions,
        count(*) filter (where config_hash is null)::int as untagged,
        min(started_at) as first_at,
        max(started_at) as last_at
    from {{ ref('stg_sessions') }}
    where {{ span.where }}
    group by {{ span.group_by }}, status
{% endmacro %}


{# A session is counted under the procedure of its worst check, so that the session_* counts add up. #}
{% macro count_checks(span) %}
    select
        {{ span.columns }},
        procedure_id,
        count(*) filter (where is_rated)::int as checks,
        count(*) filter (where is_worst)::int as session_checks,
        {%- for result in ['followed', 'partial', 'deviated', 'not_measurable'] %}
        count(*) filter (where is_rated and result = '{{ result }}')::int as {{ result }},
        count(*) filter (where is_worst and result = '{{ result }}')::int as session_{{ result }},
        {%- endfor %}
        count(goal_reached) filter (where is_rated and {{ is_measurable('result') }})::int as goal_n,
        count(*) filter (where goal_reached and is_rated and {{ is_measurable('result') }})::int as goals_reached,
        {{ total('violations', 'is_rated') }}::int as never_violations,
        {{ total('suppressed', 'is_rated') }}::int as suppressed,
        count(*) filter (where is_rated and findings > 1)::int as multi_problem,
        count(*) filter (where is_worst and session_findings > 1)::int as session_multi_problem,
        {%- for standing in ['excluded', 'in_progress', 'failed', 'unrated'] %}
        count(*) filter (where is_{{ standing }})::int as {{ standing }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('int_session_checks') }}
    where {{ span.where }}
    group by {{ span.group_by }}, procedure_id
{% endmacro %}


{% macro count_rules(span) %}
    with alike_checks as (
        select
            {{ span.slices }}, procedure_id, wording_keys, statuses, suppressed_keys, result,
            count(*)::int as checks,
            max(started_at) as last_at
        from {{ ref('int_checks') }}
        where {{ span.where }} and is_rated
        group by {{ span.slices }}, procedure_id, wording_keys, statuses, suppressed_keys, result
    ),

    results as (
        select
            alike_checks.*,
            rule.wording_key,
            case when rule.wording_key = any(suppressed_keys) then 'suppressed' else rule.status end as status
        from alike_checks
        cross join lateral ({{ unnest_rule_results('alike_checks') }}) as rule
        offset 0
    )

    select
        {{ span.columns }},
        procedure_id,
        wording_key,
        {{ total('checks', is_pass('status')) }}::int as passes,
        {{ total('checks', is_fail('status')) }}::int as fails,
        {{ total('checks', "status = 'skipped'") }}::int as skipped,
        {{ total('checks', is_not_counted('status')) }}::int as not_counted,
        {{ total('checks', "status = 'suppressed'") }}::int as suppressed,
        {%- for sign, has_sign in [('present', is_present('status')), ('absent', "status = 'absent'")] %}
        {{ total('checks', has_sign) }}::int as {{ sign }},
        {{ total('checks', has_sign ~ ' and ' ~ is_measurable('result')) }}::int as {{ sign }}_measurable,
        {{ total('checks', has_sign ~ " and result = 'followed'") }}::int as {{ sign }}_followed,
        {%- endfor %}
        max(last_at) as last_at
    from results
    group by {{ span.group_by }}, procedure_id, wording_key
{% endmacro %}


{% macro count_findings(span) %}
    select
        {{ span.columns }},
        procedure_id,
        wording_key,
        failure_mode,
        count(*) filter (where not is_suppressed)::int as findings,
        count(*) filter (where is_suppressed)::int as suppressed
    from {{ ref('int_findings') }}
    where {{ span.where }} and is_rated
    group by {{ span.group_by }}, procedure_id, wording_key, failure_mode
{% endmacro %}


{% macro count_themes(span) %}
    select
        {{ span.columns }},
        procedure_id,
        theme,
        count(distinct session_id)::int as sessions
    from {{ ref('int_findings') }}
    left join {{ ref('int_patterns') }} using (workspace, procedure_id, lineage_id)
    where {{ span.where }} and is_rated and not is_suppressed
    group by {{ span.group_by }}, procedure_id, theme
{% endmacro %}


{# A call counts on its session's day, whenever it was made. The session_* counts take each session once. #}
{% macro count_session_costs(span) %}
    with rated as materialized (
        select
            {{ span.slices }}, session_id, procedure_id,
            row_number() over (partition by session_id order by procedure_id) = 1 as is_first
        from {{ ref('int_checks') }}
        where {{ span.where }} and is_rated
    ),

    costs as (
        select
            session_id,
            count(*) as calls,
            count(cost_usd) as priced_calls,
            sum(cost_usd) as cost_usd
        from (
            select session_id, cost_usd from {{ ref('int_model_calls') }}
            where workspace = {{ span.workspace }} and not is_shadow
                and session_id = any(array(select session_id from rated where is_first))
            offset 0
        ) as calls
        group by session_id
    )

    select
        {{ span.columns }},
        procedure_id,
        {{ total('calls') }}::int as calls,
        {{ total('priced_calls') }}::int as priced_calls,
        sum(cost_usd) as cost_usd,
        {{ total('calls', 'is_first') }}::int as session_calls,
        {{ total('priced_calls', 'is_first') }}::int as session_priced_calls,
        sum(cost_usd) filter (where is_first) as session_cost_usd
    from rated
    inner join costs using (session_id)
    group by {{ span.group_by }}, procedure_id
{% endmacro %}
