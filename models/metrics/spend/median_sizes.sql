with calls as (
    {{ records_of('call_measures', ['input_tokens'], by=['purpose'], where='not is_shadow and not is_aggregate') }}
)

select
    purpose,
    percentile_disc(0.5) within group (order by input_tokens) as median
from calls
group by purpose
