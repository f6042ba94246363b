with changes as (
    select
        procedure_id,
        lineage_id,
        coalesce(b.rule_id, a.rule_id, rules.rule_id) as rule_id,
        coalesce(b.text, a.text, rules.text) as text,
        a.text as a_text,
        case
            when (select compared.release from {{ ref('compared_releases') }} as compared where compared.place = 1) is null then null
            when a.rule_id is null and b.rule_id is not null then 'new'
            when a.rule_id is not null and b.rule_id is null then 'removed'
            when (a.rule_id, a.text) <> (b.rule_id, b.text) then 'changed'
        end as rule_change
    from {{ ref('current_rules') }} as rules
    left join (select * from {{ ref('release_wordings') }} where place = 1) as a using (procedure_id, lineage_id)
    left join (select * from {{ ref('release_wordings') }} where place = 2) as b using (procedure_id, lineage_id)
)

select
    procedure_id,
    changes.lineage_id,
    rule_id,
    text,
    changes.rule_change,
    case when changes.rule_change = 'changed' then changes.a_text end as a_text,
    case when changes.rule_change = 'changed' then wordings.from_release end as reworded_in
from changes
left join {{ ref('wordings') }} as wordings using (procedure_id, rule_id, text)
