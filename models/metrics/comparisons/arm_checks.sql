with checks as (
    select
        release as member,
        procedure_id,
        {{ sums_of('check_measures') }}
    from {{ ref('release_checks') }}
    where not {{ is_comparing_versions() }}
    group by release, procedure_id
    union all
    select
        version_id as member,
        procedure_id,
        {{ sums_of('check_measures') }}
    from {{ ref('version_checks') }}
    where {{ is_comparing_versions() }} and {{ matches(['procedure']) }}
    group by version_id, procedure_id
)

select
    arm_members.place,
    checks.procedure_id,
    {{ sums_of('check_measures') }}
from checks
inner join {{ ref('arm_members') }} as arm_members using (member)
group by arm_members.place, checks.procedure_id
