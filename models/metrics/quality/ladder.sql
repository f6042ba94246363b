with counts as (
    select
        *,
        passes + fails as rated
    from {{ ref('rule_counts') }}
),

rules as (
    select * from {{ ref('current_rules') }}
),

findings as (
    select
        procedure_id,
        lineage_id,
        {{ total('findings') }} as findings,
        count(distinct failure_mode) filter (where findings > 0) as patterns
    from {{ ref('pattern_findings') }}
    group by procedure_id, lineage_id
)

select
    procedure_id,
    lineage_id,
    {{ rule_rate_columns('rules.kind', 'counts') }},
    counts.results as total,
    coalesce(findings.findings, 0) as findings,
    counts.suppressed,
    coalesce(findings.patterns, 0) as patterns,
    counts.fails,
    {{ percent('counts.fails', 'counts.rated') }} as fail_rate,
    case when rules.kind = 'step' then {{ percent('counts.skipped', 'counts.rated') }} end as skip_rate,
    counts.not_counted,
    {{ percent('counts.not_counted', 'counts.results') }} as not_counted_pct,
    rules.rule_order
from counts
inner join rules using (procedure_id, lineage_id)
left join findings using (procedure_id, lineage_id)
