{% set columns = [
    'calls', 'priced_calls', 'cost_usd', 'squared_cost', 'input_tokens', 'output_tokens', 'cache_read_tokens'
] %}

with sums as (
    {{ by_every_dimension('call_measures', columns, keys=['purpose', 'model', 'provider']) }}
)

select * from ({{ beside_the_whole('sums', columns) }}) as parts
