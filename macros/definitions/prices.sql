{% macro rates_of(models) %}
    {%- set stamp = '[-@:](' ~ [
        '20[0-9]{2}-?[01][0-9]-?[0-3][0-9]',
        '(0[1-9]|1[0-2])(-?[0-3][0-9]|-20[0-9]{2})',
        '[23][0-9](0[1-9]|1[0-2])',
        '[0-9]+[.][0-9]+[.][0-9]+',
        'v[0-9]+:[0-9]+',
        'latest',
    ] | join('|') ~ ')' %}

    with spelled as (
        select models.*, parts.*
        from {{ models }} as models
        cross join lateral (
            select
                lower(models.model) as name,
                split_part(lower(models.model), '/', -1) as tail,
                split_part(translate(lower(models.model), ':', '/'), '/', 1) as prefix,
                '-' || translate(lower(models.provider), ' ./:_', '-----') || '-' as provider_words
            offset 0
        ) as parts
    ),

    {# Who served the call: its provider, unless that is unknown or names only an SDK; else the model's prefix. -#}
    served as (
        select
            spelled.*,
            case when by_provider.kind <> 'api' or by_prefix.kind is null then by_provider.provider
                else by_prefix.provider end as server,
            case when by_provider.kind <> 'api' or by_prefix.kind is null then by_provider.kind
                else by_prefix.kind end as server_kind,
            by_provider.provider as known_provider,
            case when by_prefix.kind is not null then substr(spelled.name, length(spelled.prefix) + 2) end as rest
        from spelled
        left join lateral (
            select provider, kind from {{ ref('provider_spellings') }}
            where spelled.provider <> '' and strpos(spelled.provider_words, '-' || spelling || '-') > 0
            order by array_position('{runtime,host,cloud,api}', kind), length(spelling) desc, spelling
            limit 1
        ) as by_provider on true
        left join lateral (
            select provider, kind from {{ ref('provider_spellings') }}
            where spelled.prefix <> spelled.name and spelling = translate(spelled.prefix, '._', '--')
            limit 1
        ) as by_prefix on true
    ),

    {# The entries to try, the closest first: each form of the name as it stands, then without its stamps. Of those
       the whole name, which is the third form, comes last. -#}
    named as not materialized (
        select workspace, model, provider, service_tier, is_common, server, server_kind, tried.names
        from served
        cross join lateral (
            select array_agg(
                left(form, length(form) - cut) order by cut > 0, cut > 0 and place = 3, place, cut
            ) as names
            from unnest(array[
                nullif(lower(provider), '') || '/' || name,
                known_provider || '/' || name,
                name,
                server || '/' || rest,
                rest,
                server || '/' || tail,
                tail
            ]) with ordinality as forms (form, place)
            cross join unnest(0 || array(
                select cut from generate_series(5, length(tail) - 1) as cut
                where
                    left(right(tail, cut), 1) in ('-', '@', ':')
                    and right(tail, cut) ~ case
                        {# OpenAI ends a fine-tune's name with its owner and id. -#}
                        when starts_with(tail, 'ft:') then '^({{ stamp }})*(:.*)?$'
                        else '^({{ stamp }})+$'
                    end
            )) as cut
            where form is not null
        ) as tried
    ),

    matches as (
        select named.*, prices.*
        from named
        cross join lateral (
            select {{ entry_columns() }} from {{ ref('int_workspace_prices') }} as entries
            where entries.workspace = named.workspace and lower(entries.model) = any(named.names)
            offset 0
        ) as prices
        union all
        select named.*, prices.*
        from named
        left join lateral (
            select {{ entry_columns() }} from {{ ref('int_shared_prices') }} as entries
            where
                entries.model = any(named.names)
                and (entries.source <> 'default' or named.server_kind is distinct from 'runtime')
            offset 0
        ) as prices on true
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
            / coalesce(unit.per, case when right(extra.key, 7) = '_tokens' then 1000000 else 1 end)
        )) as surcharges,
        array_agg(extra.key) as surcharged_units
    from jsonb_each({{ extra_prices }}) as extra
    left join lateral (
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
        from {{ ref('int_price_units') }} as units
        where units.unit = extra.key
        offset 0
    ) as unit on true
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
        (select *, {{ param('workspace') }} as workspace, '' as provider, true as is_common from {{ models }})
    {%- endset %}
    select * from ({{ rates_of(in_the_workspace) }}) as rates
    where
        price_entry is not null
        and {{ in_effect('rates', param('today')) }}
        and {{ at_time_of_day('rates', "timestamptz '2000-01-01 12:00Z'") }}
{% endmacro %}
