with histories as (
    select
        procedure_id,
        lineage_id,
        json_agg(
            json_build_object('rule_id', rule_id, 'text', text, 'from_release', {{ json_release('from_release') }})
            order by release_order nulls first, first_seen, first_session_id, rule_id
        ) as wording_history
    from {{ ref('wordings') }} as wordings
    left join {{ ref('releases') }} as releases on wordings.from_release = releases.release
    group by procedure_id, lineage_id
)

select
    rules.*,
    histories.wording_history,
    case
        when json_array_length(histories.wording_history) > 1
            then {{ json_release('shown.from_release') }}
    end as reworded_in,
    coalesce(reviews.reviewed, 0) as reviewed,
    {{ rate_object('coalesce(reviews.confirmed, 0)', 'coalesce(reviews.reviewed, 0)') }} as checker_precision
from {{ ref('current_rules') }} as rules
inner join histories using (procedure_id, lineage_id)
inner join {{ ref('wordings') }} as shown using (procedure_id, lineage_id, rule_id, text)
left join {{ ref('patterns') }} as reviews using (procedure_id, lineage_id)
