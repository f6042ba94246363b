{# `from_release` is the first release that published a wording, else the first that ran it. #}
{% macro wordings_of(mentions, releases) %}
    with orders as (
        select workspace, jsonb_object_agg(release, release_order) as order_of from {{ releases }} group by workspace
    )

    select
        workspace,
        procedure_id,
        min(lineage_id) as lineage_id,
        rule_id,
        text,
        (array_agg(earliest.release order by first_at is not null, earliest.release_order))[1] as from_release,
        min(first_at) as first_seen,
        (array_agg(first_session_id order by first_at, first_session_id))[1] as first_session_id,
        max(last_at) as last_seen,
        (array_agg(last_session_id order by last_at desc nulls last, last_session_id desc))[1] as last_session_id,
        sum(results)::bigint as results
    from {{ mentions }}
    left join orders using (workspace)
    left join lateral (
        select release, (order_of -> release)::int as release_order from unnest(releases) as release
        order by release_order limit 1
    ) as earliest on true
    group by workspace, procedure_id, rule_id, text
{% endmacro %}
