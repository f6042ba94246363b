with by_release as (
    {{ summed('rule_measures', by=['release', 'wording_key'], where=is_in_an_arm('release')) }}
),

by_version as (
    {{ summed('rule_measures', by=['version_id', 'wording_key'], where=is_in_an_arm('version_id')) }}
),

by_member as (
    select
        release as member,
        wording_key,
        {{ sums_of('rule_measures') }}
    from by_release
    where not {{ is_comparing_versions() }}
    group by release, wording_key
    union all
    select
        version_id as member,
        wording_key,
        {{ sums_of('rule_measures') }}
    from by_version
    where {{ is_comparing_versions() }}
    group by version_id, wording_key
),

by_arm as (
    select
        arm_members.place,
        by_member.wording_key,
        {{ sums_of('rule_measures') }}
    from by_member
    inner join {{ ref('arm_members') }} as arm_members using (member)
    group by arm_members.place, by_member.wording_key
)

{{ with_wording('by_arm') }}
