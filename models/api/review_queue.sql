with patterns as (
    select * from {{ ref('queued_patterns') }}
),

answer as (
    select
        {{ echo_columns() }},
        total,
        {{ next_offset('total') }} as next_offset,
        {% call json_rows() %}
            select
                procedure_id,
                procedure_name,
                lineage_id,
                rule_id,
                name,
                kind,
                verdict,
                findings,
                unreviewed
            from patterns
            order by place
        {% endcall %} as patterns,
        {% call json_rows() %}
            select
                session_id,
                {{ json_instant('started_at') }} as started_at,
                procedure_id,
                procedure_name,
                lineage_id,
                rule_id,
                name,
                text,
                kind,
                status,
                failure_mode,
                reason,
                coalesce(evidence, '[]') as evidence,
                verdict
            from {{ ref('queued_findings') }}
            order by place
        {% endcall %} as items
    from (select {{ total('unreviewed', 'is_asked') }} as total from patterns) as counted
)

{{ respond('answer') }}
