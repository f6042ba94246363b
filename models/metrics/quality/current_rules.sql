-- A rule with a result in the window has its newest run in the window or after it. One that is asked for need have none.
with runs as (
    select distinct on (wording_key) * from {{ in_workspace('stg_wording_runs') }} as runs
    where
        case
            when {{ param('rule_id') }} is null then last_at >= {{ requested('first_at') }}
            else wording_key = any(array(select wording_key from ({{ for_each_wording(ref('asked_rule')) }}) as asked))
        end
    order by wording_key asc, last_at desc, last_session_id desc
),

wordings as (
    {{ with_wording('runs') }}
),

newest as {{ computed_first() }} (
    select distinct on (procedure_id, lineage_id) *
    from wordings
    where {{ matches(['procedure']) }}
    order by procedure_id asc, lineage_id asc, last_at desc, last_session_id desc, rule_id asc
),

-- The kind and the index are those of the newest session's own result.
rules as (
    select
        newest.procedure_id,
        newest.lineage_id,
        newest.rule_id,
        {{ wording_text('newest', 'sent_text') }} as text,
        {{ rule_kind('result.status') }} as kind,
        result.index
    from newest
    cross join {% call for_each_row() %}
        select {{ result_of_wording('checks', 'newest.wording_key') }}
        from {{ in_workspace('stg_checks') }} as checks
        where checks.session_id = newest.last_session_id and checks.procedure_id = newest.procedure_id
    {% endcall %} as result
)

select
    *,
    row_number() over (
        order by procedure_id, array_position(array['step', 'never', 'warning'], kind), index, lineage_id
    ) as rule_order
from rules
