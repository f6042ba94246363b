{% set its_runs -%}
    {{ ref('stg_wording_runs') }} as runs where runs.workspace = wordings.workspace and runs.wording_key = wordings.wording_key
{%- endset %}

-- A wording that was sent with no text takes its release's, which only then can differ from run to run.
with wordings as (
    select *
    from {{ ref('int_wordings') }} as wordings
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
),

-- Runs and publications are stacked and not joined, so that a filter on the rule reaches both.
mentions as (
    select
        wordings.workspace,
        wordings.procedure_id,
        wordings.rule_id,
        wordings.text as sent_text,
        wordings.lineage_id,
        ends.release,
        case
            when ends.stands_for = 'all' and not wordings.is_published then array(select runs.release from {{ its_runs }})
        end as releases,
        case ends.stands_for when 'all' then (select sum(runs.runs) from {{ its_runs }}) when 'itself' then ends.runs end as results,
        ends.first_at,
        ends.first_session_id,
        ends.last_at,
        ends.last_session_id
    from wordings
    cross join
        lateral (
            select 'itself' as stands_for, * from {{ its_runs }} and not wordings.has_one_text
            union all
            (select 'all', * from {{ its_runs }} and wordings.has_one_text order by runs.first_at, runs.first_session_id limit 1)
            union all
            (select null, * from {{ its_runs }} order by runs.last_at desc, runs.last_session_id desc limit 1)
        ) as ends
    union all
    select workspace, procedure_id, rule_id, text, null, null, releases, null, null, null, null, null
    from {{ ref('stg_published_wordings') }}
)

select
    *,
    {{ wording_text('mentions', 'sent_text') }} as text
from mentions
