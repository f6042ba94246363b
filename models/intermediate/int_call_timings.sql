with calls as (
    select * from {{ ref('int_real_calls') }}
)

select
    calls.workspace,
    calls.call_id,
    calls.session_id,
    calls.day,
    calls.called_at,
    calls.purpose,
    calls.model,
    calls.provider,
    calls.input_hash,
    calls.is_aggregate,
    calls.latency_ms,
    {{ dimensions('sessions') }},
    {{ call_attributes('sessions.attributes', 'calls.attributes') }} as attributes
from calls
{{ left_join_session('calls') }}
