with newest as (
    select distinct on (procedure_id, lineage_id) *
    from {{ own('int_wording_runs') }} as runs
    where {{ matches(['procedure']) }}
    order by procedure_id asc, lineage_id asc, last_at desc, last_session_id desc, rule_id asc
),

rules as (
    select
        newest.procedure_id,
        newest.lineage_id,
        newest.rule_id,
        newest.text,
        {{ rule_kind('result.status') }} as kind,
        result.index
    from newest
    cross join lateral (
        select
            rule.status,
            rule.index
        from {{ own('stg_checks') }} as checks
        cross join lateral ({{ unnest_rule_results('checks', with_details=true) }}) as rule
        where
            checks.session_id = newest.last_session_id
            and checks.procedure_id = newest.procedure_id
            and rule.wording_key = newest.wording_key
        limit 1
    ) as result
)

select
    *,
    row_number() over (
        order by procedure_id, array_position(array['step', 'never', 'warning'], kind), index, lineage_id
    ) as rule_order
from rules
