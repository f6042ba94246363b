with patterns as (
    select * from {{ ref('queued_patterns') }}
),

findings as (
    select * from {{ ref('queued_findings') }}
),

answer as (
    select
        {{ echo_columns() }},
        total,
        {{ next_offset('total') }} as next_offset,
        {% call json_rows() %} select {{ fields('patterns') }} from patterns order by place {% endcall %} as patterns,
        {% call json_rows() %} select {{ fields('items') }} from findings order by place {% endcall %} as items
    from (select {{ total('unreviewed', 'is_asked') }} as total from patterns) as counted
)

{{ respond('answer') }}
