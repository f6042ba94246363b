with prompts as (
    {{ summed('call_measures', by=['input_hash'], where='not is_shadow') }}
),

dearest as (
    select
        input_hash,
        calls,
        input_tokens,
        input_calls,
        cost_usd * extract(epoch from interval '7 days') as cost_usd,
        unpriced_calls,
        partly_priced_calls
    from prompts
    where input_hash is not null and calls >= {{ threshold('min_prompt_calls') }}
    order by coalesce(prompts.cost_usd, 0) desc, input_hash asc
    limit {{ threshold('top_costs') }}
),

samples as (
    select
        input_hash,
        min(call_id) as least_call_id
    from ({{ records_of('call_measures', ['call_id'], by=['input_hash'], where='not is_shadow') }}) as calls
    where input_hash in (select dearest.input_hash from dearest)
    group by input_hash, {{ by_hashing() }}
)

{% set seconds = 'extract(epoch from ' ~ requested('last_at') ~ ' - ' ~ requested('first_at') ~ ')' -%}
{# Whole days end a microsecond before midnight, and are still whole days long. -#}
{% set window_seconds -%}
    case when mod({{ seconds }}, 86400) = 86399.999999 then ceil({{ seconds }}) else {{ seconds }} end
{%- endset %}

select
    input_hash as hash,
    calls as call_count,
    {{ divide('input_tokens', 'input_calls') }} as avg_tokens_in,
    {{ cost_columns({'estimated_weekly_cost': window_seconds}) }},
    least_call_id as sample_invocation_id,
    row_number() over (order by coalesce(cost_usd, 0) desc, input_hash asc) as place
from dearest
inner join samples using (input_hash)
