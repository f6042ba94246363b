with links as (
    select
        workspace,
        procedure_id,
        array_agg(rule_id) as rule_ids,
        array_agg(previous_rule_id) as previous_rule_ids
    from {{ ref('stg_accepted_links') }}
    where previous_rule_id is not null
    group by workspace, procedure_id
)

select
    links.workspace,
    links.procedure_id,
    firsts.key collate "C" as rule_id,
    firsts.value collate "C" as lineage_id
from links
cross join lateral jsonb_each_text({{ engine_relation('first_rules') }}(links.rule_ids, links.previous_rule_ids)) as firsts
