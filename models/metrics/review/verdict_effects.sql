with findings as (
    select * from {{ ref('asked_rule_findings') }}
),

verdicts as (
    select * from {{ ref('asked_rule_verdicts') }}
),

-- A verdict on the whole pattern reaches every finding, and one on a failure mode its own. A target with no finding
-- is kept, so that a verdict on it can be seen and withdrawn.
reached as (
    select null as target, failure_mode, override_correct, findings, findings_in_window from findings
    union all
    select failure_mode, failure_mode, override_correct, findings, findings_in_window from findings
    where failure_mode is not null
    union all
    select null, null, null, 0, 0
    union all
    select jsonb_object_keys(mode_verdicts), null, null, 0, 0 from verdicts
),

proposals as (
    select * from unnest(array['real', 'acceptable', 'sop_wrong', 'checker_wrong', null])
    with ordinality as proposals (proposed, place)
),

proposed as (
    select
        *,
        case when target is null then proposed else lineage_verdict end as new_lineage_verdict,
        case when target is null then mode_verdicts else jsonb_build_object(target, proposed) end as new_mode_verdicts
    from reached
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
