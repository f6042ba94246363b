select
    procedure_id,
    lineage_id,
    rules.kind,
    {{ total('counts.passes', "sides.side = 'a'") }} as a_passes,
    {{ total('counts.passes + counts.fails', "sides.side = 'a'") }} as a_n,
    {{ total('counts.passes', "sides.side = 'b'") }} as b_passes,
    {{ total('counts.passes + counts.fails', "sides.side = 'b'") }} as b_n,
    {{ total('counts.results', 'sides.side is not null') }} > 0 as is_on_a_side
from {{ ref('release_rule_counts') }} as counts
inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
left join {{ ref('compared_releases') }} as sides using (release)
where rules.kind <> 'warning'
group by procedure_id, lineage_id, rules.kind
