with newest as (
    select distinct on (procedure_id, lineage_id) *
    from {{ ref('wordings') }}
    order by procedure_id asc, lineage_id asc, last_seen desc, last_session_id desc, rule_id asc
),

last_runs as (
    select distinct
        procedure_id,
        last_session_id
    from newest
),

-- The kind and the index are those of the newest session's own result.
newest_results as {{ computed_first() }} (
    select
        checks.session_id as last_session_id,
        checks.wording_key,
        checks.status,
        checks.index
    from last_runs
    cross join lateral (
        select
            sent.session_id,
            rule.*
        from {{ in_workspace('stg_checks') }} as sent
        cross join lateral ({{ unnest_rule_results('sent', with_details=true) }}) as rule
        where sent.session_id = last_runs.last_session_id and sent.procedure_id = last_runs.procedure_id
        offset 0
    ) as checks
),

rules as (
    select
        procedure_id,
        newest.lineage_id,
        rule_id,
        newest.text,
        newest.from_release,
        {{ rule_kind('newest_results.status') }} as kind,
        newest_results.index
    from newest_results
    inner join {{ in_workspace('stg_wordings') }} as sent_wordings using (wording_key)
    inner join newest using (procedure_id, rule_id, last_session_id)
)

select
    *,
    row_number() over (
        order by procedure_id, array_position(array['step', 'never', 'warning'], kind), index, lineage_id
    ) as rule_order
from rules
