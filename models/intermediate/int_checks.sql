with suppressed as (
    select
        workspace,
        day,
        session_id,
        procedure_id,
        array_agg(wording_key) as wording_keys,
        count(*) as findings,
        count(*) filter (where {{ is_fail('status') }}) as fails,
        count(*) filter (where status = 'violated') as violated,
        count(*) filter (where status = 'skipped') as skipped,
        count(*) filter (where status = 'skipped' and required) as skipped_required,
        count(*) filter (where status = 'out_of_order') as out_of_order
    from {{ ref('int_findings') }}
    where is_suppressed
    group by workspace, day, session_id, procedure_id
),

tallied as (
    select
        checks.*,
        suppressed.wording_keys as suppressed_keys,
        coalesce(suppressed.findings, 0) as suppressed,
        suppressed.fails > 0 as has_suppressed_fail,
        checks.violated - coalesce(suppressed.violated, 0) as open_violated,
        checks.skipped - coalesce(suppressed.skipped, 0) as open_skipped,
        checks.skipped_required - coalesce(suppressed.skipped_required, 0) as open_skipped_required,
        checks.out_of_order - coalesce(suppressed.out_of_order, 0) as open_out_of_order,
        checks.result is not null or checks.statuses <> '' as was_judged
    from {{ ref('stg_checks') }} as checks
    left join suppressed using (workspace, day, session_id, procedure_id)
)

{% set has_result = 'was_judged and applicable and excluded_reason is null' -%}
{% set as_checked = result_from_rules('violated', 'skipped', 'skipped_required', 'out_of_order') -%}
{% set as_reviewed = result_from_rules(
    'open_violated', 'open_skipped', 'open_skipped_required', 'open_out_of_order'
) -%}

select
    workspace,
    session_id,
    procedure_id,
    day,
    started_at,
    session_status,
    agent,
    release,
    channel,
    test,
    version_id,
    applicable,
    excluded_reason,
    goal_reached,
    wording_keys,
    indexes,
    statuses,
    suppressed_keys,
    suppressed,
    open_violated as violations,
    violated + skipped + out_of_order + unheeded - suppressed as findings,
    was_judged and {{ is_ratable('tallied') }} as is_rated,
    case when {{ has_result }} then coalesce(result, {{ as_checked }}) end as checked_result,
    case when {{ has_result }} then {{ check_result('result', as_reviewed, 'has_suppressed_fail') }} end as result
from tallied
