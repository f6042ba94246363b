{% set is_listed -%}
    {{ in_scope() }}
    and {{ matches(['purpose', 'model', 'provider', 'input_hash', 'is_shadow']) }}
    and coalesce((cost_usd is null) = {{ param('unpriced') }}, true)
    and coalesce(is_partly_priced = {{ param('partly_priced') }}, true)
    and coalesce((quality_score is not null) = {{ param('scored') }}, true)
    and coalesce(is_suspect = {{ param('suspect') }}, true)
    and coalesce((error is not null) = {{ param('failed') }}, true)
    and {{ is_after_cursor('called_at', 'call_id') }}
{%- endset %}

{% set may_be_listed -%}
    {{ matches(['is_shadow']) }}
    and ({{ param('unpriced') }} is not true or unpriced_calls > 0)
    and ({{ param('partly_priced') }} is not true or partly_priced_calls > 0)
    and ({{ param('scored') }} is not true or scored_calls > 0)
    and ({{ param('suspect') }} is not true or suspect_calls > 0)
    and ({{ param('failed') }} is not true or errors > 0)
{%- endset %}

{% set times -%}
    {{ times_with('call_measures', where=may_be_listed) }} * case when {{ param('input_hash') }} is null then '{(,)}'
        else {{ times_with('prompt_measures', where=matches(['input_hash'])) }}
    end
{%- endset %}

with days as (
    {{ newest_first(times) }}
),

by_time as (
    select page.*
    from days
    cross join lateral (
        select * from {{ in_workspace('int_session_calls') }} as calls
        where day = days.day and called_at >= days.first_at and called_at < days.end_at and {{ is_listed }}
        order by called_at desc, call_id desc
        limit {{ param('limit') }} + 1
    ) as page
    where {{ param('session_id') }} is null
    limit {{ param('limit') }} + 1
),

by_session as (
    select * from {{ in_workspace('int_session_calls') }} as calls
    where
        session_id = {{ param('session_id') }}
        and called_at between {{ requested('first_at') }} and {{ requested('last_at') }}
        and {{ is_listed }}
    order by called_at desc, call_id desc
    limit {{ param('limit') }} + 1
),

page as (
    select * from by_time
    union all
    select * from by_session
)

select
    *,
    row_number() over (order by called_at desc, call_id desc) as place
from page
