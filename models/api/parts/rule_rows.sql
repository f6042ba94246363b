select
    rules.*,
    wording_history,
    case when json_array_length(wording_history) > 1 then shown.from_release end as reworded_in,
    coalesce(reviews.reviewed, 0) as reviewed,
    {{ rate_object('coalesce(reviews.confirmed, 0)', 'coalesce(reviews.reviewed, 0)') }} as checker_precision
from {{ ref('current_rules') }} as rules
inner join {{ nested(
    'wording_history', ref('wordings'), by='procedure_id, lineage_id',
    order_by='release_order nulls first, first_seen, first_session_id, rule_id'
) }} using (procedure_id, lineage_id)
inner join {{ ref('wordings') }} as shown using (procedure_id, lineage_id, rule_id, text)
left join {{ ref('patterns') }} as reviews using (procedure_id, lineage_id)
