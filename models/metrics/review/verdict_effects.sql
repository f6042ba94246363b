with wordings as (
    {{ for_each_wording(ref('asked_rule')) }}
),

findings as (
    select
        found.failure_mode,
        found.override_correct,
        count(*) as findings,
        count(*) filter (where found.is_in_window) as findings_in_window
    from wordings
    cross join
        {% call for_each_row() %}
            select
                failure_mode,
                override_correct,
                {{ in_window('started_at') }} and {{ in_scope() }} as is_in_window
            from {{ in_workspace('int_finding_results') }} as findings
            where findings.wording_key = wordings.wording_key and {{ is_ratable('findings') }}
        {% endcall %} as found
    group by found.failure_mode, found.override_correct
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
    select
        '' as reached_by,
        *
    from findings
    union all
    select
        failure_mode as reached_by,
        *
    from findings
    where failure_mode is not null
),

proposals as (
    select * from (
        values (1, 'real'), (2, 'acceptable'), (3, 'sop_wrong'), (4, 'checker_wrong'), (5, null)
    ) as proposals (place, proposed)
),

proposed as (
    select
        *,
        case when target is null then proposed else lineage_verdict end as new_lineage_verdict,
        case when target is null then mode_verdicts else jsonb_build_object(target, proposed) end as new_mode_verdicts
    from targets
    left join reached on coalesce(target, '') = reached.reached_by
    cross join verdicts
    cross join proposals
),

outcomes as (
    select
        *,
        {{ verdict_in_force('lineage_verdict', 'mode_verdicts', 'target') }} as verdict,
        case when target is null then lineage_verdict else mode_verdicts ->> target end as own_verdict,
        {{ is_suppressed(
            verdict_in_force('lineage_verdict', 'mode_verdicts', 'failure_mode'), 'override_correct'
        ) }} as is_suppressed,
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
