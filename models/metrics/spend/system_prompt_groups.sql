with dearest as (
    select * from ({{ summed('prompt_measures', by=['input_hash'], where='not is_shadow') }}) as sums
    where calls >= {{ threshold('min_prompt_calls') }}
    order by coalesce(cost_usd, 0) desc, input_hash asc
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
    {{ usd("cost_usd * extract(epoch from interval '7 days')", over=window_seconds) }} as estimated_weekly_cost,
    least_call_id as sample_invocation_id,
    row_number() over (order by coalesce(cost_usd, 0) desc, input_hash asc) as place
from dearest
