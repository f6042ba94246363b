{% set filters = ['purpose', 'model', 'input_hash'] %}
{% set is_listed -%}
    {{ matches(filters) }}
    and coalesce((called_at, call_id) < ({{ param('cursor_at') }}, {{ param('cursor_id') }}), true)
{%- endset %}

with days as (
    {{ newest_days_first() }}
),

-- No order of its own: days come newest first, so reading stops as soon as the page is full.
by_time as (
    select page.call_id
    from days
    cross join lateral (
        select call_id from {{ own('int_real_calls') }} as calls
        where
            day = days.day
            and called_at between days.first_at and least(days.last_at, {{ param('cursor_at') }})
            and {{ is_listed }}
            and {{ day_may_have('daily_spend', filters=['purpose', 'model']) }}
            and ({{ param('input_hash') }} is null or {{ day_may_have('daily_prompts', filters=['input_hash']) }})
        order by called_at desc, call_id desc
        limit {{ param('limit') }} + 1
    ) as page
    where {{ param('session_id') }} is null
    limit {{ param('limit') }} + 1
),

by_session as (
    select call_id from {{ own('int_real_calls') }} as calls
    where
        session_id = {{ param('session_id') }}
        and called_at between {{ param('start') }} and {{ param('end') }}
        and {{ is_listed }}
    order by called_at desc, call_id desc
    limit {{ param('limit') }} + 1
),

page as (
    select
        *,
        row_number() over (order by called_at desc, call_id desc) as place
    from {{ own('model_calls') }} as calls
    where call_id = any(array(
        select call_id from by_time
        union all
        select call_id from by_session
    ))
),

answer as (
    select
        {{ echo_window() }},
        {% call json_rows() %}
            select {{ call_columns() }} from page
            where place <= {{ param('limit') }}
            order by place
        {% endcall %} as items,
        {{ next_cursor('page', 'called_at', 'call_id') }} as next_cursor
)

{{ respond('answer') }}
