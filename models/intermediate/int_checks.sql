with checks as (
    select * from {{ ref('stg_checks') }}
),

suppressions as (
    select * from {{ ref('int_suppressions') }}
),

with_suppressed as (
    select
        checks.*,
        suppressed.*
    from checks
    left join suppressions using (workspace, procedure_id)
    cross join lateral (
        select
            array_agg(findings.wording_key) as suppressed_keys,
            count(*) as suppressed,
            bool_or({{ is_fail('findings.status') }}) as has_suppressed_fail,
            count(*) filter (where findings.status = 'violated') as suppressed_violated,
            count(*) filter (where findings.status = 'skipped') as suppressed_skipped,
            count(*) filter (where findings.status = 'skipped' and findings.required) as suppressed_required,
            count(*) filter (where findings.status = 'out_of_order') as suppressed_out_of_order
        from {{ ref('int_finding_results') }} as findings
        where
            (checks.has_override or checks.wording_keys && suppressions.wording_keys)
            and findings.workspace = checks.workspace
            and findings.session_id = checks.session_id
            and findings.procedure_id = checks.procedure_id
            and {{ is_suppressed(suppressing_verdict('suppressions', 'findings'), 'findings.override_correct') }}
    ) as suppressed
),

judged as (
    select
        *,
        coalesce(result, case when statuses = '' then {{ result_from_score('score') }} end) as given_result,
        {{ result_from_rules('violated', 'skipped', 'skipped_required', 'out_of_order') }} as result_as_checked,
        {{ result_from_rules(
            'violated - suppressed_violated',
            'skipped - suppressed_skipped',
            'skipped_required - suppressed_required',
            'out_of_order - suppressed_out_of_order',
        ) }} as result_as_reviewed,
        {{ has_result('with_suppressed') }} as has_result
    from with_suppressed
)

select
    {{ session_dimensions() }},
    procedure_id,
    session_status,
    applicable,
    excluded_reason,
    goal_reached,
    score,
    has_audit,
    wording_keys,
    indexes,
    statuses,
    suppressed_keys,
    suppressed,
    violated - suppressed_violated as violations,
    {{ count_statuses('statuses', is_finding) }} - suppressed as findings,
    {{ is_rated('judged') }} as is_rated,
    case when has_result then coalesce(given_result, result_as_checked) end as checked_result,
    reviewed.result
from judged
cross join {{ once(
    'case when has_result then ' ~ check_result('given_result', 'result_as_reviewed', 'has_suppressed_fail') ~ ' end as result'
) }} as reviewed
