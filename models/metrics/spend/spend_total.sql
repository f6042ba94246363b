with sums as (
    select
        {{ spend_sums() }},
        {{ total('suspect_calls') }} as suspect_calls,
        {{ dearest('dearest_suspects') }} as dearest_suspects,
        {{ total_cost('session_cost_usd', 'session_calls') }} as session_cost_usd,
        {{ total_cost(where='is_shadow') }} as shadow_usd
    from {{ ref('usage_sums') }}
    where day is null
),

sessions as (
    select * from {{ ref('call_sessions') }}
)

select
    *,
    {{ usd('session_cost_usd', over='sessions') }} as per_session_usd,
    {{ usd('shadow_usd') }} as shadow_cost_usd
from sums
cross join sessions
