with sums as (
    select
        {{ spend_sums() }},
        {{ total('suspect_calls') }} as suspect_calls,
        {{ cost_sums('session_') }},
        {{ cost_sums(named='shadow_', where='is_shadow') }}
    from {{ ref('usage_sums') }}
),

sessions as (
    select * from {{ ref('call_sessions') }}
)

select * from sums
cross join sessions
