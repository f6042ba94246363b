with findings as (
    select
        procedure_id,
        lineage_id,
        {{ total('findings') }} as findings,
        count(distinct failure_mode) filter (where findings > 0) as patterns
    from {{ ref('window_findings') }}
    group by procedure_id, lineage_id
)

{% set n = 'counts.passes + counts.fails' -%}

select
    {{ rule_row_columns('rules') }},
    {{ rule_rate_columns('rules.kind', 'counts') }},
    counts.results as total,
    coalesce(findings.findings, 0) as findings,
    counts.suppressed,
    coalesce(findings.patterns, 0) as patterns,
    counts.fails,
    {{ percent('counts.fails', n) }} as fail_rate,
    case when rules.kind = 'step' then {{ percent('counts.skipped', n) }} end as skip_rate,
    counts.not_counted,
    {{ percent('counts.not_counted', 'counts.results') }} as not_counted_pct,
    rules.rule_order
from {{ ref('rule_counts') }} as counts
inner join {{ ref('rule_rows') }} as rules using (procedure_id, lineage_id)
left join findings using (procedure_id, lineage_id)
