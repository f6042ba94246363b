with rates as (
    select
        *,
        'one answer' as family
    from {{ ref('compared_rates') }}
),

decided as (
    {{ decided(
        'rates', ref('case_tallies'), ref('session_couples'), asked_tolerance(), is_sequential(),
        audits=ref('compared_audits')
    ) }}
),

measured as {{ computed_first() }} (
    select
        *,
        {{ delta_points('a_passes', 'a_n', 'b_passes', 'b_n') }} as delta_points,
        {{ wilson_interval('a_passes', 'a_n') }} as a_plain_interval,
        {{ wilson_interval('b_passes', 'b_n') }} as b_plain_interval,
        case
            when not ({{ is_thin('a_n') }} or {{ is_thin('b_n') }})
                then {{ p_value_allowing_for_cases() }}
        end as p_value
    from decided
),

adjusted as (
    {{ with_holm_adjustment('measured', among="kind = 'overall'") }}
),

flagged as (
    select
        *,
        {{ comparison_flag('delta_points', 'a_plain_interval', 'b_plain_interval') }} as flag
    from adjusted
)

select
    candidate,
    procedure_id,
    lineage_id,
    kind,
    a_passes,
    a_n,
    a_mean_score,
    case
        when has_cases
            then {{ wilson_interval('(a_rate * a_size)', 'a_size') }}
        else a_plain_interval
    end as a_interval,
    b_passes,
    b_n,
    b_mean_score,
    case
        when has_cases
            then {{ wilson_interval('(b_rate * b_size)', 'b_size') }}
        else b_plain_interval
    end as b_interval,
    coalesce(paired_cases, 0)::bigint as paired_cases,
    decision,
    checker_decision,
    is_worse_by_audits,
    delta_points,
    delta_interval,
    cases_needed,
    flag,
    p_value,
    p_adjusted,
    kind = 'never' and decision = 'worse' as safety_regression,
    case when flag in ('steady', 'thin') then {{ sessions_needed('a_passes', 'a_n') }} end as sessions_needed
from flagged
