with findings as (
    select
        failure_mode,
        override_correct,
        count(*) as findings,
        count(*) filter (where {{ in_window('started_at') }} and {{ in_scope() }}) as findings_in_window
    from {{ in_workspace('int_finding_results') }} as findings
    where wording_key = any({{ asked_rule_wordings() }}) and {{ is_ratable('findings') }}
    group by failure_mode, override_correct
),

verdicts as (
    select * from {{ ref('asked_rule_verdicts') }}
),

-- Null is the whole pattern. A failure mode with a verdict and no finding is kept, so that it can be withdrawn.
targets as (
    select null as target
    union
    select failure_mode from findings
    union
    select jsonb_object_keys(mode_verdicts) from verdicts
),

-- A verdict on the whole pattern reaches every finding, and one on a failure mode its own.
reached as (
    select * from findings
    cross join unnest(array['', failure_mode]) as reached_by
),

proposed as (
    select
        *,
        case when target is null then proposed else lineage_verdict end as new_lineage_verdict,
        case when target is null then mode_verdicts else jsonb_build_object(target, proposed) end as new_mode_verdicts
    from targets
    left join reached on coalesce(target, '') = reached.reached_by
    cross join verdicts
    cross join unnest(array['real', 'acceptable', 'sop_wrong', 'checker_wrong', null]) with ordinality as proposals (proposed, place)
),

outcomes as (
    select
        *,
        {{ verdict_in_force('lineage_verdict', 'mode_verdicts', 'target') }} as verdict,
        case when target is null then lineage_verdict else mode_verdicts ->> target end as own_verdict,
        {{ is_suppressed(verdict_in_force('lineage_verdict', 'mode_verdicts', 'failure_mode'), 'override_correct') }} as is_suppressed,
        {{ is_suppressed(
            verdict_in_force('new_lineage_verdict', 'new_mode_verdicts', 'failure_mode'), 'override_correct'
        ) }} as would_be_suppressed
    from proposed
)

select
    target,
    verdict,
    own_verdict,
    proposed,
    place,
    {{ total('findings') }} as findings,
    {{ total('findings', 'would_be_suppressed and not is_suppressed') }} as suppresses,
    {{ total('findings', 'is_suppressed and not would_be_suppressed') }} as restores,
    {{ total('findings_in_window', 'would_be_suppressed and not is_suppressed') }} as suppresses_in_window,
    {{ total('findings_in_window', 'is_suppressed and not would_be_suppressed') }} as restores_in_window
from outcomes
group by target, verdict, own_verdict, proposed, place
