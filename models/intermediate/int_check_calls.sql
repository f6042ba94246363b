with rated_checks as (
    select
        workspace,
        session_id,
        day as session_day,
        started_at,
        {{ dimensions() }},
        attributes as session_attributes,
        procedure_id,
        row_number() over (partition by {{ one_session() }} order by procedure_id) = 1 as is_first_check
    from {{ ref('stg_checks') }} as checks
    where {{ is_rated('checks') }}
)

select *
from rated_checks as checks
inner join {% call for_each_row() %}
    select * from {{ ref('int_real_calls') }} as calls
    where calls.workspace = checks.workspace and calls.session_id = checks.session_id and not calls.is_shadow
{% endcall %} as calls using (workspace, session_id)
