with page as (
    select {{ fields('items') }}
    from {{ ref('queued_checks') }}
    inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
    where place - {{ param('offset') }} between 1 and {{ param('limit') }}
    order by place
),

answer as (
    select
        {{ echo_columns() }},
        {{ next_offset('count(*)') }} as next_offset,
        {% call json_rows() %} select * from page {% endcall %} as items
    from {{ ref('queued_checks') }}
)

{{ respond('answer') }}
