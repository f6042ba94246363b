with queued as (
    select * from {{ ref('queued_checks') }}
),

procedures as (
    select * from {{ in_workspace('int_procedures') }} as procedures
),

answer as (
    select
        {{ echo_columns() }},
        {{ next_offset('(select count(*) from queued)') }} as next_offset,
        {% call json_rows() %}
            select
                queued.session_id,
                procedure_id,
                procedures.procedure_name,
                {{ json_instant('queued.started_at') }} as started_at,
                queued.agent,
                {{ json_release('queued.release') }} as release,
                queued.channel,
                queued.case_id,
                coalesce(queued.attributes, '{}') as attributes
            from queued
            inner join procedures using (procedure_id)
            where queued.place - {{ param('offset') }} between 1 and {{ param('limit') }}
            order by queued.place
        {% endcall %} as items
)

{{ respond('answer') }}
