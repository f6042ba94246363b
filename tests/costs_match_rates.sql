-- Calls priced one by one cost what their summed tokens cost at the rates in effect, which is what lets an estimate
-- reprice sums. A model string that was never matched with the prices would leave its calls unpriced.
{% call(workspace) over_tested_days() %}
    with calls as (
        select * from {{ of_tested_day(ref('int_model_calls'), workspace) }} as calls
        where coalesce(input_tokens, output_tokens) is not null
    ),

    sums as (
        select
            calls.workspace,
            calls.model,
            rates.input,
            rates.output,
            rates.cache_read,
            rates.cache_write,
            sum(calls.input_tokens) as input_tokens,
            sum(calls.output_tokens) as output_tokens,
            sum(calls.cache_read_tokens) as cache_read_tokens,
            sum(calls.cache_write_tokens) as cache_write_tokens,
            sum(calls.table_cost_usd) as table_cost_usd,
            min(calls.table_cost_usd) as least_cost_usd
        from calls
        left join {{ of_workspace(ref('int_model_rates'), workspace) }} as rates
            on
                calls.workspace = rates.workspace
                and calls.model = rates.model
                and {{ in_effect('rates', 'calls.day') }}
                and {{ in_tier('rates', 'calls.input_tokens') }}
        group by calls.workspace, calls.model, rates.input, rates.output, rates.cache_read, rates.cache_write
    )

    select sums.*
    from sums
    left join {{ of_workspace(ref('stg_models'), workspace) }} as matched
        on sums.workspace = matched.workspace and sums.model = matched.model
    where
        matched.model is null
        or sums.least_cost_usd < 0
        or sums.table_cost_usd is distinct from {{ token_cost('sums', 'sums') }}
{% endcall %}
