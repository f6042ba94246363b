with later_release as (
    select release from {{ ref('releases') }}
    inner join {{ ref('member_sessions') }} on release = member
    where release_order > (select b.release_order from {{ ref('compared_releases') }} as b where b.place = 2)
    order by release_order desc
    limit 1
),

audits as (
    select
        procedure_id,
        json_agg(audit) filter (where place = 1) -> 0 as a,
        json_agg(audit) filter (where place = 2) -> 0 as b
    from {{ ref('audit_objects') }}
    inner join {{ ref('compared_releases') }} using (release)
    group by procedure_id
),

procedures as (
    select
        procedure_id,
        procedure_name,
        {{ compared_rate('comparisons', 'a', 'audits.a') }} as a,
        {{ compared_rate('comparisons', 'b', 'audits.b') }} as b,
        {{ comparison_columns('comparisons') }},
        mix_adjusted_delta_points,
        (delta_points * mix_adjusted_delta_points < 0) is true as mix_reverses_sign
    from {{ ref('comparisons') }} as comparisons
    inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
    inner join {{ ref('mix_adjusted_deltas') }} using (procedure_id)
    left join audits using (procedure_id)
    where kind = 'procedure'
    order by procedure_id
),

rules as (
    select
        {{ fields(of='rule_rows', prefix='rules.', rule_id='changes.rule_id', text='changes.text', reworded_in='changes.reworded_in') }},
        changes.rule_change,
        changes.a_text,
        {{ compared_rate('comparisons', 'a') }} as a,
        {{ compared_rate('comparisons', 'b') }} as b,
        {{ comparison_columns('comparisons') }}
    from {{ ref('comparisons') }} as comparisons
    inner join {{ ref('rule_rows') }} as rules using (procedure_id, lineage_id)
    inner join {{ ref('rule_changes') }} as changes using (procedure_id, lineage_id)
    order by rules.rule_order
),

answer as (
    select
        {{ echo_columns() }},
        {{ asked_tolerance() }} as tolerance,
        {{ is_sequential() }} as sequential,
        array(select {{ json_release('release') }} from {{ ref('rated_releases') }} order by release_order) as releases,
        {{ compared_release(1) }} as a,
        {{ compared_release(2) }} as b,
        (select {{ json_release('release') }} from later_release) as later_release,
        (select bool_and(is_ordered_by_sessions is true) from {{ ref('compared_releases') }}) as ordered_by_sessions,
        coalesce({{ param('same_suite') }}, exists (select from {{ ref('suite_runs') }})) as same_suite,
        decided.decision,
        decided.reasons,
        decided.overall,
        a.sessions as sessions_a,
        b.sessions as sessions_b,
        a.cost as cost_a,
        b.cost as cost_b,
        {% call json_rows() %} select * from procedures {% endcall %} as procedures,
        {% call json_rows() %} select * from rules {% endcall %} as rules
    from {{ ref('decision_rows') }} as decided
    inner join {{ ref('release_costs') }} as a on a.place = 1
    inner join {{ ref('release_costs') }} as b on b.place = 2
)

{{ respond('answer', [unknown_release()]) }}
