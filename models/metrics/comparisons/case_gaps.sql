with alike_gaps as (
    select
        likeness,
        candidate,
        side,
        array_agg(procedure_id) filter (where n = 0 and other_n > 0) as procedure_ids,
        bool_or(n = 0 and other_passes > 0) as passed_on_other_side,
        sum(n) > 0 as is_partial
    from {{ ref('case_procedures') }}
    cross join lateral (values ('a', a_n, b_n, b_passes), ('b', b_n, a_n, a_passes)) as sides (side, n, other_n, other_passes)
    group by likeness, candidate, side
    having bool_or(n = 0 and other_n > 0)
),

gaps as (
    select alike_gaps.*, unnest(case_ids) as case_id from alike_gaps
    inner join {{ ref('alike_cases') }} using (likeness)
),

-- The gravest of a case's sessions gives the cause: 1 is crashed, 2 is unrated and 3 is skipped.
causes as (
    select
        case_id,
        candidate,
        side,
        likeness,
        passed_on_other_side,
        is_partial,
        min(case
            when status = 'failed' then 1
            when status = 'excluded' then 3
            when ({{ is_judged('status') }}) is not true then null
            when not is_partial and {{ param('procedure') }} is null then 2
            -- A session that was rated on another procedure is a cause only if its check of a lacking one came to nothing.
            else (
                select
                    case
                        when bool_or({{ is_rated('checks') }} and procedure_id <> all(procedure_ids)) is not true then 2
                        else min(case when excluded_reason is null then 2 else 3 end) filter (
                                where procedure_id = any(procedure_ids) and applicable and {{ is_rated('checks') }} is not true
                            )
                    end
                from {{ in_workspace('stg_checks') }} as checks
                where checks.session_id = sessions.session_id
            )
        end) as gravest
    from gaps
    left join {{ ref('case_sessions') }} as sessions using (case_id, candidate, side)
    group by 1, 2, 3, 4, 5, 6
)

select
    *,
    coalesce((array['crashed', 'unrated', 'skipped'])[gravest], 'absent') as cause
from causes
-- A case that only took other procedures lacks nothing.
where gravest is not null or not is_partial
