with examples as (
    select
        procedure_id,
        lineage_id,
        sub_pattern,
        array_agg(session_id order by place) as session_ids,
        json_agg(json_build_object('quote', quote, 'session_id', session_id) order by place)
        filter (where is_example) as examples
    from {{ ref('pattern_examples') }}
    group by procedure_id, lineage_id, sub_pattern
),

sub_patterns as (
    select
        procedure_id,
        lineage_id,
        json_agg(
            json_build_object(
                'name', sub_pattern,
                'verdict', modes.verdict,
                'findings', modes.findings,
                'suppressed', modes.suppressed,
                'session_ids', coalesce(examples.session_ids, '{}'),
                'examples', coalesce(examples.examples, '[]')
            )
            order by modes.findings desc, sub_pattern asc
        ) as sub_patterns
    from {{ ref('sub_patterns') }} as modes
    left join examples using (procedure_id, lineage_id, sub_pattern)
    where sub_pattern is not null
    group by procedure_id, lineage_id
),

pattern_examples as (
    select * from examples
    where sub_pattern is null
)

select
    procedure_id,
    lineage_id,
    patterns.name,
    patterns.theme_name,
    patterns.verdict,
    patterns.findings,
    patterns.suppressed,
    patterns.reviewed,
    patterns.confirmed,
    json_build_object('rule_id', rules.rule_id, 'kind', rules.kind, 'index', rules.index, 'text', rules.text) as rule,
    coalesce(sub_patterns.sub_patterns, '[]') as sub_patterns,
    coalesce(pattern_examples.session_ids, '{}') as session_ids,
    coalesce(pattern_examples.examples, '[]') as examples
from {{ ref('patterns') }} as patterns
inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
left join sub_patterns using (procedure_id, lineage_id)
left join pattern_examples using (procedure_id, lineage_id)
