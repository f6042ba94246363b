{% set is_now, is_prior = "period = 'current'", "period = 'prior'" %}

with sums as (
    {{ summed('call_measures', by=['purpose', 'model', 'provider'], periods=ref('both_periods')) }}
),

-- Each model's prices when the prior window began. They only weigh its input against its output.
rates as (
    select distinct on (model, provider) *
    from {{ in_workspace('int_model_rates') }} as rates
    where input is not null and above < 0 and effective_until > {{ utc_day(requested('prior_first_at')) }}
    order by model, provider, service_tier, effective_from, minutes
),

billed as (
    select
        sums.*,
        coalesce(
            sums.input_tokens * rates.input
            + sums.cache_read_tokens * (rates.cache_read - rates.input)
            + sums.cache_write_tokens * (rates.cache_write - rates.input),
            sums.input_tokens
        ) as input_weight,
        sums.output_tokens * coalesce(rates.output, 1) as output_weight
    from sums
    left join rates on sums.model = rates.model and coalesce(sums.provider, '') = rates.provider
    where sums.cost_usd is not null
),

purposes as (
    select
        sum(cost_usd) filter (where {{ is_now }}) as cost_usd,
        {{ total('priced_calls', is_now) }} as calls,
        {{ total('input_tokens', is_now) }} as input_tokens,
        {{ total('output_tokens', is_now) }} as output_tokens,
        sum(cost_usd) filter (where {{ is_prior }}) as prior_cost_usd,
        sum(priced_calls) filter (where {{ is_prior }}) as prior_calls,
        sum(input_tokens) filter (where {{ is_prior }}) as prior_input_tokens,
        sum(output_tokens) filter (where {{ is_prior }}) as prior_output_tokens,
        sum(input_weight) filter (where {{ is_prior }}) as input_weight,
        sum(output_weight) filter (where {{ is_prior }}) as output_weight
    from billed
    group by purpose
),

-- What each purpose would cost now at its prior cost a call, and at its prior cost an input and an output token.
steps as (
    select
        coalesce(prior_cost_usd * calls / prior_calls, cost_usd) as at_prior_calls,
        prior_cost_usd * (
            coalesce(input_weight * input_tokens / nullif(prior_input_tokens, 0), 0)
            + coalesce(output_weight * output_tokens / nullif(prior_output_tokens, 0), 0)
        ) / case when input_tokens + output_tokens > 0 then nullif(input_weight + output_weight, 0) end as at_prior_tokens,
        coalesce(prior_cost_usd, 0) as prior_cost_usd
    from purposes
),

-- The quotients' last digits are dropped, so that steps which are equal round alike.
changes as (
    select
        round(coalesce(sum(at_prior_calls - prior_cost_usd), 0), 10) as by_calls,
        round(coalesce(sum(coalesce(at_prior_tokens, at_prior_calls) - prior_cost_usd), 0), 10) as by_tokens
    from steps
),

whole as (
    select
        {{ cost_sums(where=is_now) }},
        {{ cost_sums(named='prior_', where=is_prior) }}
    from sums
),

change as (
    select
        *,
        {{ usd(known_cost('cost_usd', 'unpriced_calls') ~ ' - ' ~ known_cost('prior_cost_usd', 'prior_unpriced_calls')) }}
            as change_usd
    from whole
)

select
    {{ cost_columns() }},
    {{ cost_columns({'prior_cost_usd': 1}, sums='prior_', named='prior_') }},
    change_usd,
    case when change_usd is not null then {{ usd('by_calls') }} end as volume_usd,
    case when change_usd is not null then trim_scale({{ usd('by_tokens') }} - {{ usd('by_calls') }}) end as size_usd,
    trim_scale(change_usd - {{ usd('by_tokens') }}) as rate_usd
from change
cross join changes
