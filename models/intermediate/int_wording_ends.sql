{% set its_runs -%}
    {{ ref('stg_wording_runs') }} as runs where runs.workspace = wordings.workspace and runs.wording_key = wordings.wording_key
{%- endset %}
{% set ends = 'runs.release, runs.first_at, runs.first_session_id, runs.last_at, runs.last_session_id' %}

with places as (
    select
        workspace,
        jsonb_object_agg(release, release_order) as place_of
    from {{ ref('int_releases') }}
    group by workspace
),

runs as (
    select
        wordings.workspace,
        wordings.procedure_id,
        wordings.rule_id,
        wordings.lineage_id,
        wordings.text as sent_text,
        chosen.*,
        (places.place_of -> chosen.release)::bigint as release_order,
        case when chosen.counts_all then (select sum(runs.runs)::bigint from {{ its_runs }}) else chosen.own_results end as results
    from {{ ref('int_wordings') }} as wordings
    left join places on wordings.workspace = places.workspace
    cross join
        lateral (
            select
                wordings.text is not null or count(*) <= 1 as has_one_text,
                bool_or(published.text = coalesce(wordings.text, published.text)) is true as is_published
            from {{ ref('stg_published_wordings') }} as published
            where
                published.workspace = wordings.workspace and published.rule_id = wordings.rule_id
                and published.procedure_id = wordings.procedure_id and published.text is not null
        ) as texts
    cross join lateral (
        select {{ ends }}, runs.runs as own_results, false as counts_all from {{ its_runs }} and not texts.has_one_text
        union all
        (
            select {{ ends }}, 0, true from {{ its_runs }} and texts.has_one_text
            order by runs.first_at, runs.first_session_id limit 1
        )
        union all
        (select {{ ends }}, 0, false from {{ its_runs }} order by runs.last_at desc, runs.last_session_id desc limit 1)
        union all
        (
            select {{ ends }}, 0, false from {{ its_runs }} and not texts.is_published
            order by (places.place_of -> runs.release)::int limit 1
        )
    ) as chosen
)

select
    *,
    {{ wording_text('runs', 'sent_text') }} as text
from runs
