select
    {{ spend_sums() }},
    {{ total('suspect_calls') }} as suspect_calls,
    {{ cost_sums(named='session_', where='has_session') }},
    {{ cost_sums(named='shadow_', where='is_shadow') }},
    (select sessions from {{ ref('call_sessions') }}) as sessions
from {{ ref('usage_sums') }}
