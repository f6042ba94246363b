with prices as (
    select
        *,
        'workspace' as source,
        1 as precedence,
        null::text as provider,
        null::int4multirange as minutes,
        jsonb_strip_nulls(jsonb_build_object(
            'input_tokens', input, 'output_tokens', output,
            'cache_read_tokens', cache_read, 'cache_write_tokens', cache_write
        )) || coalesce(extra_prices, '{}') as rates,
        null::jsonb as terms
    from {{ ref('stg_prices') }}
)

select * from prices cross join lateral ({{ surcharges('prices.rates') }}) as extras
