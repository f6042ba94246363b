with histories as (
    select
        procedure_id,
        lineage_id,
        count(*) as wordings,
        json_agg(
            json_build_object('rule_id', rule_id, 'text', text, 'from_release', {{ json_release('from_release') }})
            order by release_order nulls first, first_seen, first_session_id, rule_id
        ) as wording_history,
        (array_agg(from_release order by last_seen desc, last_session_id desc, rule_id asc))[1] as newest_from
    from {{ ref('wordings') }}
    group by procedure_id, lineage_id
)

select
    rules.*,
    histories.wording_history,
    case when histories.wordings > 1 then {{ json_release('histories.newest_from') }} end as reworded_in
from {{ ref('current_rules') }} as rules
inner join histories using (procedure_id, lineage_id)
