with compared_releases as (
    select * from {{ ref('compared_releases') }}
),

rule_comparisons as (
    select
        procedure_id,
        lineage_id,
        p_value
    from {{ ref('comparisons') }}
    where lineage_id <> ''
),

-- Only the rules are shown here, so only they are adjusted together.
adjusted as (
    {{ with_holm_adjustment('rule_comparisons') }}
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
        coalesce(compared.decision, 'unknown') as decision,
        compared.delta_points,
        compared.delta_interval,
        coalesce(compared.flag, 'thin') as flag,
        compared.p_value,
        adjusted.p_adjusted,
        coalesce(compared.safety_regression, false) as safety_regression,
        compared.sessions_needed
    from {{ ref('ladder') }} as ladder
    inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
    left join {{ ref('comparisons') }} as compared using (procedure_id, lineage_id)
    left join adjusted using (procedure_id, lineage_id)
    where rules.kind <> 'warning'
    order by rules.rule_order
)

select
    {{ json_release('a.release') }} as a,
    {{ json_release('b.release') }} as b,
    {% call json_rows() %} select * from rules {% endcall %} as rules
from compared_releases as a
cross join compared_releases as b
where a.place = 1 and b.place = 2 and a.release is not null
