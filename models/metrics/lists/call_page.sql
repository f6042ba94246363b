{% set is_listed -%}
    {{ matches(['purpose', 'model', 'provider', 'input_hash', 'is_shadow']) }}
    and coalesce((cost_usd is null) = {{ param('unpriced') }}, true)
    and coalesce(is_partly_priced = {{ param('partly_priced') }}, true)
    and coalesce((quality_score is not null) = {{ param('scored') }}, true)
    and coalesce(is_suspect = {{ param('suspect') }}, true)
    and coalesce((error is not null) = {{ param('failed') }}, true)
    and {{ is_after_cursor('called_at', 'call_id') }}
{%- endset %}

with newest as (
    {% call newest_in_request(
        'int_session_calls', param('limit') ~ ' + 1', 'select * from ' ~ ref('call_search_times'), 'called_at'
    ) %}
        {{ is_listed }}
    {% endcall %}
),

of_one_session as (
    select * from {{ in_workspace('int_session_calls') }} as calls
    where
        session_id = {{ param('session_id') }}
        and called_at between {{ requested('first_at') }} and {{ requested('last_at') }}
        and {{ in_scope() }}
        and {{ is_listed }}
    order by called_at desc, call_id desc
    limit {{ param('limit') }} + 1
),

page as (
    select * from newest
    where {{ param('session_id') }} is null
    union all
    select * from of_one_session
)

select
    *,
    row_number() over (order by called_at desc, call_id desc) as place
from page
