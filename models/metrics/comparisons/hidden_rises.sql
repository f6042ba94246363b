with findings as (
    select * from ({{ summed_by_member('finding_measures', ['checker_wrong'], by=['wording_key']) }}) as sums
    where exists (select from {{ ref('arm_wordings') }} where suppressed > 0)
),

rules as (
    select
        candidate,
        procedure_id,
        lineage_id,
        {{ total('checker_wrong', "side = 'a'") }} as a_hidden,
        {{ total('results + suppressed', "side = 'a'") }} as a_results,
        {{ total('checker_wrong', "side = 'b'") }} as b_hidden,
        {{ total('results + suppressed', "side = 'b'") }} as b_results,
        count(*) over () as rules
    from {{ ref('arm_wordings') }}
    left join findings using (member, wording_key)
    inner join {{ ref('arm_pairings') }} using (member)
    group by candidate, procedure_id, lineage_id
    having sum(checker_wrong) > 0
)

select * from rules
where {{ rose_beyond_chance('a_hidden', 'a_results', 'b_hidden', 'b_results', 'rules') }}
