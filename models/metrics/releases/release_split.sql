with split as (
    {{ compared(ref('rule_pairs')) }}
)

select
    {{ json_release('a.release') }} as a,
    {{ json_release('b.release') }} as b,
    {% call json_rows() %}
        select
            rules.rule_id,
            rules.text,
            split.a_n,
            {{ percent('split.a_passes', 'split.a_n') }} as a_pass_rate,
            split.b_n,
            {{ percent('split.b_passes', 'split.b_n') }} as b_pass_rate,
            {{ comparison_columns('split') }}
        from split
        inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
        order by rules.rule_order
    {% endcall %} as rules
from {{ ref('compared_releases') }} as a
cross join {{ ref('compared_releases') }} as b
where a.side = 'a' and b.side = 'b' and a.release is not null
