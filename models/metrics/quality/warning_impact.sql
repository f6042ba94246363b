select
    rules.rule_id,
    rules.text,
    counts.present_measurable as present_n,
    {{ percent('counts.present_followed', 'counts.present_measurable') }} as present_pass_rate,
    counts.absent_measurable as absent_n,
    {{ percent('counts.absent_followed', 'counts.absent_measurable') }} as absent_pass_rate,
    {{ delta_points(
        'counts.absent_followed', 'counts.absent_measurable', 'counts.present_followed', 'counts.present_measurable'
    ) }} as delta_points,
    rules.rule_order
from {{ ref('rule_counts') }} as counts
inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
where rules.kind = 'warning'
