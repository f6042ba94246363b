{% set keys = ['purpose', 'model', 'is_shadow', 'price_entry', 'price_source'] %}

with calls as (
    {{ measured('call_measures', periods=ref('window_days')) }}
)

-- One pass gives both the days and the rest, which then adds up a few rows.
select
    bucket as day,
    {{ keys | join(', ') }},
    {{ total('calls') }} as calls,
    {{ total('input_tokens') }} as input_tokens,
    {{ total('output_tokens') }} as output_tokens,
    sum(cost_usd) as cost_usd,
    {{ total('unpriced_calls') }} as unpriced_calls,
    {{ total('partly_priced_calls') }} as partly_priced_calls,
    {{ total('reported_calls') }} as reported_calls,
    {{ total('suspect_calls') }} as suspect_calls,
    {{ total('session_calls') }} as session_calls,
    sum(session_cost_usd) as session_cost_usd,
    {{ dearest('dearest_suspects') }} as dearest_suspects,
    max(last_at) as last_at
from calls
group by grouping sets ((bucket), ({{ keys | join(', ') }})), {{ by_hashing() }}
