-- Only the rules are shown here, so only they are adjusted together.
with rule_comparisons as (
    select procedure_id, lineage_id, p_value from {{ ref('comparisons') }}
    where lineage_id <> ''
),

-- A rule of the ladder that neither release ran has no comparison.
rules as (
    select
        rules.rule_id,
        rules.text,
        coalesce(compared.a_n, 0) as a_n,
        {{ percent('compared.a_passes', 'compared.a_n') }} as a_pass_rate,
        coalesce(compared.b_n, 0) as b_n,
        {{ percent('compared.b_passes', 'compared.b_n') }} as b_pass_rate,
        {{ fields_of_macro(
            comparison_columns, 'compared.', decision="coalesce(compared.decision, 'unknown')", flag="coalesce(compared.flag, 'thin')",
            p_adjusted='adjusted.p_adjusted', safety_regression='compared.safety_regression is true',
        ) }}
    from {{ ref('ladder') }} as ladder
    inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
    left join {{ ref('comparisons') }} as compared using (procedure_id, lineage_id)
    left join ({{ with_holm_adjustment('rule_comparisons') }}) as adjusted using (procedure_id, lineage_id)
    where rules.kind <> 'warning'
    order by rules.rule_order
)

select
    {{ compared_release(1) }} as a,
    {{ compared_release(2) }} as b,
    {% call json_rows() %} select * from rules {% endcall %} as rules
from {{ ref('compared_releases') }}
where place = 1 and release is not null
