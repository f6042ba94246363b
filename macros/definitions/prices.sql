{# What tokens cost at the rates of a row of `price_match`. Null without a price, or without either count. #}
{% macro token_cost(tokens, rates) -%}
    case when coalesce({{ tokens }}.input_tokens, {{ tokens }}.output_tokens) is not null then 0.000001 * (
        coalesce({{ tokens }}.input_tokens, 0) * {{ rates }}.input
        + coalesce({{ tokens }}.output_tokens * {{ rates }}.output, 0)
        {# Cached tokens are among the input tokens, so only their difference in price is added. -#}
        + coalesce({{ tokens }}.cache_read_tokens * ({{ rates }}.cache_read - {{ rates }}.input), 0)
        + coalesce({{ tokens }}.cache_write_tokens * ({{ rates }}.cache_write - {{ rates }}.input), 0)
    ) end
{%- endmacro %}


{% macro in_effect(rates, day) -%}
    {{ day }} >= {{ rates }}.effective_from and {{ day }} < {{ rates }}.effective_until
{%- endmacro %}


{% macro cache_rate_columns() -%}
    coalesce(cache_read, input) as cache_read,
    coalesce(cache_write, input) as cache_write
{%- endmacro %}


{% macro in_tier(rates, input_tokens) -%}
    coalesce({{ input_tokens }}, 0) > {{ rates }}.above and coalesce({{ input_tokens }}, 0) <= {{ rates }}.up_to
{%- endmacro %}


{# For each (workspace, model) of `models`, its rates: rows whose days and input sizes never overlap. #}
{% macro price_match(models, own_prices) %}
    with names as not materialized (
        select distinct
            workspace,
            model,
            unnest(array[lower(model), tail] || array(
                select left(tail, cut::int - 1)
                from unnest(string_to_array(tail, null)) with ordinality as letters (letter, cut)
                where letter in ('-', '@', ':')
                    and substr(tail, cut::int + 1) ~ '^([0-9]{4}|[0-9]+\.[0-9]+\.[0-9]+|v[0-9]|latest)'
            )) as name
        from (select workspace, model, regexp_replace(lower(model), '^.*/', '') as tail from {{ models }} as models) as tails
    ),

    matches as (
        select
            names.workspace, names.model, prices.model as price_entry, prices.source, prices.precedence,
            prices.effective_from, prices.above, prices.input, prices.output, prices.cache_read, prices.cache_write
        from names
        inner join {{ own_prices }} as prices
            on names.workspace = prices.workspace and names.name = lower(prices.model)
        union all
        select
            names.workspace, names.model, prices.model, prices.source, prices.precedence,
            prices.effective_from, prices.above, prices.input, prices.output, prices.cache_read, prices.cache_write
        from names
        cross join lateral (select * from {{ ref('int_shared_prices') }} where model = names.name offset 0) as prices
    )

    select
        workspace,
        model,
        price_entry,
        source as price_source,
        effective_from,
        {# An entry holds until a better one takes effect. Of two names that match, the longer is the closer. -#}
        coalesce(min(effective_from) over (
            partition by workspace, model order by precedence, length(price_entry) desc, effective_from desc
            groups between unbounded preceding and 1 preceding
        ), 'infinity') as effective_until,
        above,
        coalesce(lead(above) over (
            partition by workspace, model, precedence, length(price_entry), effective_from order by above
        ), 1e18::bigint) as up_to,
        input,
        output,
        {{ cache_rate_columns() }}
    from matches
{% endmacro %}
