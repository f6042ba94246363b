with wordings as (
    select * from {{ ref('arm_wordings') }}
),

findings as (
    select
        {{ arm_member() }} as member,
        wording_key,
        checker_wrong
    from ({{ summed('finding_measures', by=['release', 'version_id', 'wording_key']) }}) as sums
    where
        exists (
            select from wordings
            where wordings.suppressed > 0
        )
),

hidden as (
    select
        place,
        wording_key,
        sum(checker_wrong) as findings
    from findings
    inner join {{ ref('arm_members') }} as arm_members using (member)
    group by place, wording_key
),

rules as (
    select
        pairings.candidate,
        procedure_id,
        lineage_id,
        {{ total('hidden.findings', "side = 'a'") }} as a_hidden,
        {{ total('results + suppressed', "side = 'a'") }} as a_results,
        {{ total('hidden.findings', "side = 'b'") }} as b_hidden,
        {{ total('results + suppressed', "side = 'b'") }} as b_results,
        count(*) over () as rules
    from wordings
    left join hidden using (place, wording_key)
    inner join {{ ref('arm_pairings') }} as pairings using (place)
    group by pairings.candidate, procedure_id, lineage_id
    having sum(hidden.findings) > 0
)

select * from rules
where {{ rose_beyond_chance('a_hidden', 'a_results', 'b_hidden', 'b_results', 'rules') }}
