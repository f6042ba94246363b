with calls as (
    select * from {{ ref('int_model_calls') }}
)

select
    calls.*,
    {{ dimensions('sessions') }},
    {{ call_attributes('sessions.attributes', 'calls.own_attributes') }} as attributes,
    coalesce(
        calls.reported_cost_usd > {{ var('suspect_factor') }} * calls.table_cost_usd
        or calls.table_cost_usd > {{ var('suspect_factor') }} * calls.reported_cost_usd,
        false
    ) as is_suspect
from calls
{{ left_join_session('calls') }}
