{% set check = ['workspace', 'session_id', 'day', 'started_at'] + dimension_names() + ['attributes', 'procedure_id'] %}

with calls as (
    {{ with_costs(ref('int_check_calls'), keeping=[
        'procedure_id', 'is_first_check', 'session_day', 'started_at', 'session_attributes'
    ] + dimension_names()) }}
),

each_call as (
    select
        workspace,
        session_id,
        session_day as day,
        started_at,
        {{ dimensions() }},
        session_attributes as attributes,
        procedure_id,
        {{ cost_measures('calls') }},

        -- These take each call once, however many checks its session has.
        {{ cost_measures('calls', 'session_', where='is_first_check') }}
    from calls
)

select
    {{ check | join(', ') }},
    {{ sums_of('session_cost_measures') }}
from each_call
group by {{ check | join(', ') }}
