with decided as (
    {{ decided(
        ref('compared_rates'), ref('case_tallies'), ref('session_couples'), asked_tolerance(), is_sequential(),
        audits=ref('compared_audits')
    ) }}
),

measured as (
    select
        *,
        {{ delta_points('a_passes', 'a_n', 'b_passes', 'b_n') }} as delta_points,
        {{ wilson_interval('a_passes', 'a_n') }} as a_plain_interval,
        {{ wilson_interval('b_passes', 'b_n') }} as b_plain_interval,
        case when has_cases then {{ wilson_interval('(a_rate * a_size)', 'a_size') }} end as a_case_interval,
        case when has_cases then {{ wilson_interval('(b_rate * b_size)', 'b_size') }} end as b_case_interval,
        case when not ({{ is_thin('a_n') }} or {{ is_thin('b_n') }}) then {{ p_value_allowing_for_cases() }} end as p_value
    from decided
),

flagged as (
    select
        *,
        {{ comparison_flag('delta_points', 'a_plain_interval', 'b_plain_interval') }} as flag
    from ({{ with_holm_adjustment('measured', among="kind = 'overall'") }}) as adjusted
)

select
    *,
    coalesce(a_case_interval, a_plain_interval) as a_interval,
    coalesce(b_case_interval, b_plain_interval) as b_interval,
    kind = 'never' and decision = 'worse' as safety_regression,
    case when flag in ('steady', 'thin') then {{ sessions_needed('a_passes', 'a_n') }} end as sessions_needed
from flagged
