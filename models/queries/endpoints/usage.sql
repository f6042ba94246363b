{% set first_day = utc_day(param('start')) %}

-- One pass over the days' rows. What follows adds up a few hundred rows at most.
with spend as materialized (
    select
        grouping(day) = 0 as is_daily,
        day,
        purpose,
        model,
        is_shadow,
        has_session,
        price_entry,
        price_source,
        max(day) as last_day,
        sum(calls) as calls,
        sum(priced_calls) as priced_calls,
        sum(reported_calls) as reported_calls,
        sum(input_tokens) as input_tokens,
        sum(output_tokens) as output_tokens,
        sum(cost_usd) as cost_usd
    from {{ ref('window_spend') }}
    group by grouping sets ((day), (purpose, model, is_shadow, has_session, price_entry, price_source))
),

groups as (
    select * from spend
    where not is_daily
),

days as (
    select {{ first_day }} + generate_series(0, {{ utc_day(param('end')) }} - {{ first_day }}) as day
),

answer as (
    select
        {{ echo_window() }},
        {% call json_row() %} select {{ spend_columns() }} from groups {% endcall %} as total,
        {% call json_rows() %}
            select
                purpose,
                {{ spend_columns() }}
            from groups
            group by purpose
            order by coalesce(sum(groups.cost_usd), 0) desc, purpose asc
        {% endcall %} as by_purpose,
        {% call json_rows() %}
            select
                model,
                {{ spend_columns() }},
                {{ total('reported_calls') }} as reported_calls,
                (array_agg(price_entry order by last_day desc))[1] as price_entry,
                (array_agg(price_source order by last_day desc))[1] as price_source
            from groups
            group by model
            order by coalesce(sum(groups.cost_usd), 0) desc, model asc
        {% endcall %} as by_model,
        {% call json_rows() %}
            select
                day,
                {{ spend_columns() }}
            from days
            left join spend using (day)
            group by day
            order by day
        {% endcall %} as daily,
        sessions.sessions,
        (select {{ usd(total_cost(where='has_session'), over='sessions.sessions') }} from groups) as per_session_usd,
        (select {{ usd(total_cost(where='is_shadow')) }} from groups) as shadow_cost_usd,
        {% call json_rows() %}
            select
                call_id,
                {{ json_instant('called_at') }} as called_at,
                model,
                purpose,
                input_tokens,
                output_tokens,
                {{ usd('cost_usd') }} as cost_usd,
                {{ usd('table_cost_usd') }} as table_cost_usd
            from ({{ windowed('daily_suspect_calls') }}) as calls
            order by calls.cost_usd desc, calls.call_id asc
            limit {{ var('top_costs') }}
        {% endcall %} as suspect_calls
    from {{ ref('call_sessions') }} as sessions
)

{{ respond('answer') }}
