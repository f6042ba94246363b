with sums as (
    select
        {{ spend_sums() }},
        {{ total('suspect_calls') }} as suspect_calls,
        {{ dearest('dearest_suspects') }} as dearest_suspects,
        {{ cost_sums('session_') }},
        {{ cost_sums(named='shadow_', where='is_shadow') }}
    from {{ ref('usage_sums') }}
    where day is null
),

sessions as (
    select * from {{ ref('call_sessions') }}
)

select * from sums
cross join sessions
