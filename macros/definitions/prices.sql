{% macro rates_of(named) %}
    {%- set entry -%}
        model as price_entry, source as price_source, precedence, provider as price_provider, service_tier as price_tier,
        effective_from as listed_from, minutes, above as listed_above, up_to, rates, terms, surcharges, surcharged_units
    {%- endset %}
    with matches as (
        select * from {{ named }} as named
        cross join {% call tallymark.for_each_row() %}
            select {{ entry }} from {{ ref('tallymark', 'int_workspace_prices') }} as entries
            where entries.workspace = named.workspace and lower(entries.model) = any(named.names)
        {% endcall %} as prices
        union all
        select * from {{ named }} as named
        left join {% call tallymark.for_each_row() %}
            select {{ entry }} from {{ ref('tallymark', 'int_shared_prices') }} as entries
            where
                entries.model = any(named.names)
                and (entries.source <> 'default' or named.server_kind is distinct from 'runtime')
        {% endcall %} as prices on true
    ),

    {# Price precedence: the first source, then the closest name, then the call's own tier, then the latest date. -#}
    ranked as (
        select
            *,
            coalesce(listed_above, -1) as above,
            coalesce(listed_from, '-infinity') as effective_from,
            coalesce(min(listed_from) over by_precedence, 'infinity') as effective_until,
            (rates -> 'input_tokens')::numeric as input,
            (rates -> 'output_tokens')::numeric as output,
            coalesce(rates -> 'cache_read_tokens', rates -> 'input_tokens')::numeric as cache_read,
            coalesce(rates -> 'cache_write_tokens', rates -> 'input_tokens')::numeric as cache_write,
            (surcharges -> 'requests')::numeric as request_fee,
            {# The rates are those of another service tier, or of a provider other than the one that set the price. -#}
            price_tier <> service_tier
            or (not starts_with(price_provider, server) and (server_kind = 'host' or service_tier <> '')) is true
            as is_stand_in
        from matches
        where price_tier is null or price_tier in (service_tier, '')
        window by_precedence as (
            partition by workspace, is_common, model, provider, service_tier
            order by precedence, array_position(names, lower(price_entry)), price_tier desc, listed_from desc
            groups between unbounded preceding and 1 preceding
        )
    )

    select *, rates - {{ tallymark.token_units() }} as extra_prices
    from ranked
    where effective_from < effective_until
{% endmacro %}


{% macro token_units() -%}
    '{input_tokens,cache_read_tokens,cache_write_tokens,output_tokens}'::text[]
{%- endmacro %}


{% macro surcharges(rates) -%}
    select
        jsonb_object_agg(extra.key, trim_scale(
            (extra.value::numeric - coalesce(unit.paid, 0)) * 1000000
            / {{ tallymark.priced_per('extra.key', 'unit.per') }}
        )) as surcharges,
        array_agg(extra.key) as surcharged_units
    from jsonb_each({{ rates }} - {{ tallymark.token_units() }}) as extra
    left join {% call tallymark.for_each_row() %}
        select
            units.per,
            (
                select sum(wholes.weight * ({{ rates }} -> {{ tallymark.first_listed('wholes.units', rates) }})::numeric)
                from jsonb_to_recordset(units.paid_through) as wholes (weight int, units text[])
            ) as paid
        from {{ ref('tallymark', 'int_price_units') }} as units
        where units.unit = extra.key
    {% endcall %} as unit on true
{%- endmacro %}


{% macro first_listed(units, rates) -%}
    (select unit from unnest({{ units }}) with ordinality as tried (unit, place) where {{ rates }} ? unit order by place limit 1)
{%- endmacro %}


{% macro priced_per(unit, listed_per) -%}
    coalesce({{ listed_per }}, case when right({{ unit }}, 7) = '_tokens' then 1000000 else 1 end)
{%- endmacro %}


{% macro in_effect(rates, day) -%}
    {{ day }} >= {{ rates }}.effective_from and {{ day }} < {{ rates }}.effective_until
{%- endmacro %}


{% macro in_tier(rates, size) -%}
    {{ size }} > {{ rates }}.above and ({{ rates }}.up_to is null or {{ size }} <= {{ rates }}.up_to)
{%- endmacro %}


{% macro at_time_of_day(rates, instant) -%}
    ({{ rates }}.minutes is null or {{ rates }}.minutes @> mod(floor(extract(epoch from {{ instant }}) / 60), 1440)::int)
{%- endmacro %}


{% macro rates_today(models) %}
    {%- set in_the_workspace -%}
        (select *, {{ tallymark.param('workspace') }} as workspace, '' as provider, true as is_common from {{ models }})
    {%- endset %}
    with named as ({{ tallymark.entry_names(in_the_workspace) }})

    select * from ({{ tallymark.rates_of('named') }}) as rates
    where
        price_entry is not null
        and {{ tallymark.in_effect('rates', tallymark.param('today')) }}
        and {{ tallymark.at_time_of_day('rates', "timestamptz '2000-01-01 12:00Z'") }}
{% endmacro %}
