with calls as (
    select * from {{ ref('int_model_calls') }}
)

select
    calls.*,
    {{ dimensions('sessions') }},
    {{ call_attributes('sessions.attributes', 'calls.own_attributes') }} as attributes,
    -- An answer from a cache is sent with no tokens, and owes no fee for a request either.
    coalesce(
        calls.reported_cost_usd > {{ var('suspect_factor') }} * calls.table_cost_usd
        or (
            calls.table_cost_usd > {{ var('suspect_factor') }} * calls.reported_cost_usd
            and (greatest(calls.input_tokens, calls.output_tokens) > 0 or calls.extra_usage is not null)
        ),
        false
    ) as is_suspect
from calls
{{ left_join_session('calls') }}
