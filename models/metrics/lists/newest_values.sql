{% set most = marked('newest_records', 2000) %}

with sessions as (
    select * from {{ in_workspace('stg_sessions') }} as sessions
    order by day desc, started_at desc
    limit {{ most }}
),

calls as (
    select * from {{ in_workspace('int_real_calls') }} as calls
    order by day desc, called_at desc
    limit {{ most }}
),

pairs as (
    select distinct
        key collate "C" as name,
        value collate "C" as value
    from (
        select attributes from sessions
        union
        select attributes from calls
    ) as records, jsonb_each_text(attributes)
)

select
    (select {{ json_instant('max(called_at)') }} from calls) as last_call_at,
    array(select distinct channel from sessions where channel is not null order by channel) as channels,
    array(select distinct purpose from calls where purpose is not null order by purpose) as purposes,
    array(select distinct model from calls where model is not null order by model) as models,
    array(select distinct provider from calls where provider is not null order by provider) as providers,
    {% call json_rows() %}
        select
            name,
            (array_agg(value order by value))[:{{ threshold('few_values') }}] as "values",
            count(*) > {{ threshold('few_values') }} as has_more
        from pairs
        group by name
        order by name
    {% endcall %} as attributes
