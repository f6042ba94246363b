{% macro entry_names(models) %}
    {%- set stamp = '[-@:](' ~ [
        '20[0-9]{2}-?[01][0-9]-?[0-3][0-9]',
        '(0[1-9]|1[0-2])(-?[0-3][0-9]|-20[0-9]{2})',
        '[23][0-9](0[1-9]|1[0-2])',
        '[0-9]+[.][0-9]+[.][0-9]+',
        'v[0-9]+:[0-9]+',
        'latest',
    ] | join('|') ~ ')' %}

    with spelled as (
        select * from {{ models }} as models
        cross join {% call tallymark.for_each_row() %}
            select
                lower(models.model collate "C") as name,
                split_part(lower(models.model collate "C"), '/', -1) as tail,
                split_part(translate(lower(models.model collate "C"), ':', '/'), '/', 1) as prefix,
                '-' || translate(lower(models.provider collate "C"), ' ./:_', '-----') || '-' as provider_words
        {% endcall %} as parts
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
            select provider, kind from {{ ref('tallymark', 'provider_spellings') }}
            where spelled.provider <> '' and strpos(spelled.provider_words, '-' || spelling || '-') > 0
            order by array_position('{runtime,host,cloud,api}', kind), length(spelling) desc, spelling collate "C"
            limit 1
        ) as by_provider on true
        left join lateral (
            select provider, kind from {{ ref('tallymark', 'provider_spellings') }}
            where spelled.prefix <> spelled.name and spelling = translate(spelled.prefix, '._', '--')
            limit 1
        ) as by_prefix on true
    )

    {# The entries to try, the closest first: each form of the name as it stands, then without its stamps. Of those
       the whole name, which is the third form, comes last. -#}
    select workspace, model, provider, service_tier, is_common, server, server_kind, tried.names
    from served
    cross join lateral (
        select array_agg(
            left(form, length(form) - cut) order by cut > 0, cut > 0 and place = 3, place, cut
        ) as names
        from unnest(array[
            nullif(lower(provider collate "C"), '') || '/' || name,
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
{% endmacro %}
