with examples as (
    select * from {{ ref('pattern_examples') }}
),

modes as (
    select
        procedure_id,
        lineage_id,
        failure_mode as sub_pattern,
        verdict,
        {{ sums_of('finding_measures') }}
    from {{ ref('judged_findings') }}
    where failure_mode is not null
    group by procedure_id, lineage_id, failure_mode, verdict
),

sub_patterns as (
    select * from modes
    left join examples using (procedure_id, lineage_id, sub_pattern)
),

patterns as (
    select
        *,
        {% call json_row() %} select {{ fields('rule') }} {% endcall %} as rule
    from {{ ref('patterns') }}
)

select {{ fields() }}
from patterns
left join (select * from examples where sub_pattern is null) as of_pattern using (procedure_id, lineage_id)
left join {{ nested(
    'sub_patterns', 'sub_patterns', by='procedure_id, lineage_id', order_by='findings desc, sub_pattern', name='sub_pattern'
) }} using (procedure_id, lineage_id)
