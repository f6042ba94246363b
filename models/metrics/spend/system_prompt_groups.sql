with prompts as (
    {{ summed('call_measures', by=['input_hash'], where='not is_shadow', columns=spend_measures() + ['input_calls']) }}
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
    call_id as sample_invocation_id,
    row_number() over (order by coalesce(cost_usd, 0) desc, input_hash asc) as place
from dearest
inner join ({{ summed('call_size_measures', by=['input_hash'], columns=['call_id']) }}) as least_ids using (input_hash)
