with sums as (
    {{ summed('call_measures', by=['purpose'], where='not is_shadow') }}
)

select
    *,
    {{ divide('input_tokens', 'input_calls') }} as avg_tokens_in,
    {{ divide('output_tokens', 'output_calls') }} as avg_tokens_out
from sums
