with checks as (
    {{ summed('check_measures', by=['release', 'procedure_id', 'agent', 'channel'], where=is_in_an_arm('release')) }}
),

strata as (
    select
        procedure_id,
        {{ total('followed', 'place = 1') }} as a_passes,
        {{ total('measurable', 'place = 1') }} as a_n,
        {{ total('followed', 'place = 2') }} as b_passes,
        {{ total('measurable', 'place = 2') }} as b_n
    from checks
    inner join {{ ref('compared_releases') }} as compared_releases using (release)
    group by procedure_id, agent, channel
),

adjusted as (
    select
        procedure_id,
        {{ delta_points('sum(a_passes)', 'sum(a_n)', 'sum(b_passes)', 'sum(b_n)') }} as delta_points,
        {{ mix_adjusted_delta('a_passes', 'a_n', 'b_passes', 'b_n') }} as mix_adjusted_delta_points
    from strata
    group by procedure_id
)

select
    procedure_id,
    mix_adjusted_delta_points,
    coalesce(sign(delta_points) * sign(mix_adjusted_delta_points) < 0, false) as mix_reverses_sign
from adjusted
