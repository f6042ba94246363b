{% set keys = [
    'purpose', 'model', 'service_tier', 'has_session', 'is_priced', 'has_price', 'is_uncounted', 'lacks_output',
    'least_size', 'extra_units'
] %}

with sums as (
    {{ summed('repricing_measures', by=keys + ['unit']) }}
)

-- Each row is shaped like an aggregate call, so that the macros which price a call can price it.
select
    {{ keys | join(', ') }},
    true as is_aggregate,
    null::text as error,
    {{ total('calls') }} as requests,
    sum(cost_usd) as cost_usd,
    {{ total('partly_priced_calls') }} as partly_priced_calls,
    sum(input_tokens) filter (where not is_uncounted and lacks_output is not null) as input_tokens,
    sum(output_tokens) filter (where not is_uncounted and lacks_output is not true) as output_tokens,
    sum(cache_read_tokens) as cache_read_tokens,
    sum(cache_write_tokens) as cache_write_tokens,
    jsonb_object_agg(unit, quantity) filter (where unit is not null) as extra_usage
from sums
group by {{ keys | join(', ') }}
