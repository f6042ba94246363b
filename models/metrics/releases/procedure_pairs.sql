with strata as (
    select
        counts.procedure_id,
        {{ total('counts.checks') }} as checks,
        {{ total('counts.followed', "sides.side = 'a'") }} as a_passes,
        {{ total('measurable', "sides.side = 'a'") }} as a_n,
        {{ total('counts.followed', "sides.side = 'b'") }} as b_passes,
        {{ total('measurable', "sides.side = 'b'") }} as b_n
    from (
        {{ summed('check_measures', by=['release', 'procedure_id', 'agent', 'channel'], where=is_compared_release()) }}
    ) as counts
    inner join {{ ref('compared_releases') }} as sides using (release)
    group by counts.procedure_id, counts.agent, counts.channel
)

select
    procedure_id,
    {{ total('a_passes') }} as a_passes,
    {{ total('a_n') }} as a_n,
    {{ total('b_passes') }} as b_passes,
    {{ total('b_n') }} as b_n,
    {{ mix_adjusted_delta('a_passes', 'a_n', 'b_passes', 'b_n') }} as mix_adjusted_delta_points
from strata
group by procedure_id
having sum(checks) > 0
