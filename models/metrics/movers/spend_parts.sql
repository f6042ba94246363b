{% set columns = [
    'calls', 'priced_calls', 'unpriced_calls', 'partly_priced_calls', 'cost_usd', 'squared_cost',
    'input_tokens', 'output_tokens', 'cache_read_tokens'
] %}

with sums as (
    {{ by_every_dimension('call_measures', columns, keys=['purpose', 'model', 'provider']) }}
),

-- The statistics use floats, which a cost with hundreds of zeros would underflow.
trimmed as (
    select
        by,
        value,
        period,
        calls,
        priced_calls,
        unpriced_calls,
        partly_priced_calls,
        trunc(cost_usd, 30) as cost_usd,
        trunc(squared_cost, 60) as squared_cost,
        input_tokens,
        output_tokens,
        cache_read_tokens
    from sums
)

select * from ({{ beside_the_whole('trimmed', columns) }}) as parts
