select
    procedure_id,
    lineage_id,
    {{ rule_rate_columns('rules.kind', 'counts') }},
    counts.results as total,
    coalesce(patterns.findings, 0) as findings,
    counts.suppressed,
    coalesce(patterns.failure_modes, 0) as patterns,
    counts.fails,
    {{ percent('counts.fails', 'counts.rated') }} as fail_rate,
    case when rules.kind = 'step' then {{ percent('counts.skipped', 'counts.rated') }} end as skip_rate,
    counts.not_counted,
    {{ percent('counts.not_counted', 'counts.results') }} as not_counted_pct,
    rules.rule_order
from {{ ref('rule_counts') }} as counts
inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
left join {{ ref('patterns') }} as patterns using (procedure_id, lineage_id)
