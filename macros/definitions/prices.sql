{% macro rates_of(named) %}
    with matches as (
        select named.*, prices.*
        from {{ named }} as named
        cross join {% call tallymark.for_each_row() %}
            select {{ tallymark.entry_columns() }} from {{ ref('tallymark', 'int_workspace_prices') }} as entries
            where entries.workspace = named.workspace and lower(entries.model) = any(named.names)
        {% endcall %} as prices
        union all
        select named.*, prices.*
        from {{ named }} as named
        left join {% call tallymark.for_each_row() %}
            select {{ tallymark.entry_columns() }} from {{ ref('tallymark', 'int_shared_prices') }} as entries
            where
                entries.model = any(named.names)
                and (entries.source <> 'default' or named.server_kind is distinct from 'runtime')
        {% endcall %} as prices on true
    ),

    {# Price precedence: the first source, then the closest name, then the call's own tier, then the latest date. -#}
    ranked as (
        select
            *,
            coalesce(min(effective_from) over by_precedence, 'infinity') as effective_until
        from matches
        where price_tier is null or price_tier in (service_tier, '')
        window by_precedence as (
            partition by workspace, is_common, model, provider, service_tier
            order by precedence, array_position(names, lower(price_entry)), price_tier desc, effective_from desc
            groups between unbounded preceding and 1 preceding
        )
    )

    select
        workspace,
        model,
        provider,
        service_tier,
        is_common,
        price_entry,
        price_source,
        price_tier,
        coalesce(effective_from, '-infinity') as effective_from,
        effective_until,
        minutes,
        coalesce(above, -1) as above,
        up_to,
        input,
        output,
        coalesce(cache_read, input) as cache_read,
        coalesce(cache_write, input) as cache_write,
        extra_prices,
        surcharges,
        surcharged_units,
        (surcharges -> 'requests')::numeric as request_fee,
        {# The rates are those of another service tier, or of a provider other than the one that set the price. -#}
        price_tier <> service_tier
        or (not starts_with(price_provider, server) and (server_kind = 'host' or service_tier <> '')) is true
        as is_stand_in
    from ranked
    where coalesce(effective_from, '-infinity') < effective_until
{% endmacro %}


{% macro entry_columns() -%}
    entries.model as price_entry, entries.source as price_source, entries.precedence,
    entries.provider as price_provider, entries.service_tier as price_tier, entries.effective_from, entries.minutes,
    entries.above, entries.up_to, entries.input, entries.output, entries.cache_read, entries.cache_write,
    entries.extra_prices, entries.surcharges, entries.surcharged_units
{%- endmacro %}


{% macro surcharges(rates, extra_prices) -%}
    select
        jsonb_object_agg(extra.key, trim_scale(
            (extra.value::numeric - coalesce(unit.paid, 0)) * 1000000
            / {{ tallymark.priced_per('extra.key', 'unit.per') }}
        )) as surcharges,
        array_agg(extra.key) as surcharged_units
    from jsonb_each({{ extra_prices }}) as extra
    left join {% call tallymark.for_each_row() %}
        select
            units.per,
            (
                select sum(wholes.weight * (
                    select ({{ rates }} -> whole)::numeric
                    from unnest(wholes.units) with ordinality as narrowest_first (whole, place)
                    where {{ rates }} ? whole
                    order by place
                    limit 1
                ))
                from jsonb_to_recordset(units.paid_through) as wholes (weight int, units text[])
            ) as paid
        from {{ ref('tallymark', 'int_price_units') }} as units
        where units.unit = extra.key
    {% endcall %} as unit on true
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
