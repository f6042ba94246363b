{% set keys = ['purpose', 'model', 'is_shadow', 'price_entry', 'price_source'] %}

with calls as (
    {{ measured('call_measures', periods=ref('window_days')) }}
)

-- One pass gives both the days and the rest, which then adds up a few rows.
select
    bucket as day,
    {{ keys | join(', ') }},
    {{ spend_sums() }},
    {{ total('reported_calls') }} as reported_calls,
    {{ total('suspect_calls') }} as suspect_calls,
    {{ cost_sums('session_') }},
    {{ dearest('dearest_suspects') }} as dearest_suspects,
    max(last_at) as last_at
from calls
group by grouping sets ((bucket), ({{ keys | join(', ') }})), {{ by_hashing() }}
