with modes as (
    select
        procedure_id,
        lineage_id,
        failure_mode as sub_pattern,
        verdict,
        lineage_verdict,
        {{ total('findings') }} as findings,
        {{ total('suppressed') }} as suppressed
    from {{ ref('window_findings') }}
    group by procedure_id, lineage_id, failure_mode, verdict, lineage_verdict
),

lineages as (
    select
        procedure_id,
        lineage_id,
        modes.lineage_verdict as verdict,
        {{ total('modes.findings') }} as findings,
        {{ total('modes.suppressed') }} as suppressed,
        json_agg(
            json_build_object(
                'name', sub_pattern,
                'verdict', modes.verdict,
                'findings', modes.findings,
                'suppressed', modes.suppressed,
                'session_ids', coalesce(examples.session_ids, '{}'),
                'examples', coalesce(examples.examples, '{}')
            )
            order by modes.findings desc, sub_pattern asc
        ) filter (where sub_pattern is not null) as sub_patterns
    from modes
    left join {{ ref('pattern_examples') }} as examples using (procedure_id, lineage_id, sub_pattern)
    group by procedure_id, lineage_id, modes.lineage_verdict
),

lineage_examples as (
    select * from {{ ref('pattern_examples') }}
    where sub_pattern is null
)

select
    procedure_id,
    lineage_id,
    coalesce(patterns.name, rules.text) as name,
    patterns.theme as theme_name,
    json_build_object('rule_id', rules.rule_id, 'kind', rules.kind, 'index', rules.index, 'text', rules.text) as rule,
    lineages.verdict,
    lineages.findings,
    lineages.suppressed,
    coalesce(lineages.sub_patterns, '[]') as sub_patterns,
    coalesce(lineage_examples.session_ids, '{}') as session_ids,
    coalesce(lineage_examples.examples, '{}') as examples
from lineages
inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
left join {{ own('int_patterns') }} as patterns using (procedure_id, lineage_id)
left join lineage_examples using (procedure_id, lineage_id)
