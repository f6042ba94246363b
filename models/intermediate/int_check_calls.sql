with rated_checks as (
    select
        *,
        row_number() over (partition by {{ one_session() }} order by procedure_id) = 1 as is_first_check
    from {{ ref('stg_checks') }} as checks
    where {{ is_rated('checks') }}
)

select
    checks.procedure_id,
    checks.is_first_check,
    checks.day as session_day,
    checks.started_at,
    {{ dimensions('checks') }},
    checks.attributes as session_attributes,
    calls.*
from rated_checks as checks
cross join {% call for_each_row() %}
    select * from {{ ref('int_real_calls') }} as calls
    where calls.workspace = checks.workspace and calls.session_id = checks.session_id and not calls.is_shadow
{% endcall %} as calls
