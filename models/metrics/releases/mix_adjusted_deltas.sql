with checks as (
    {{ summed(
        'check_measures', by=['release', 'procedure_id', 'agent', 'channel'], where=is_in_an_arm('release'),
        columns=['followed', 'measurable'],
    ) }}
),

strata as (
    select procedure_id, {{ totals_by_side('followed', 'measurable', is_a='place = 1') }}
    from checks
    inner join {{ ref('compared_releases') }} using (release)
    group by procedure_id, agent, channel
)

select
    procedure_id,
    {{ mix_adjusted_delta('a_passes', 'a_n', 'b_passes', 'b_n') }} as mix_adjusted_delta_points
from strata
group by procedure_id
