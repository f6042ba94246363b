with comparisons as (
    select * from {{ ref('comparisons') }}
),

compared_releases as (
    select * from {{ ref('compared_releases') }}
),

later_release as (
    select release
    from {{ ref('release_sessions') }}
    inner join {{ ref('releases') }} as releases using (release)
    where releases.release_order > (select b.release_order from compared_releases as b where b.place = 2)
    order by releases.release_order desc
    limit 1
),

costs as (
    select
        *,
        json_build_object(
            'cost_per_session_usd', cost_per_session_usd,
            'cost_per_followed_usd', cost_per_followed_usd,
            'unpriced_calls', unpriced_calls,
            'partly_priced_calls', partly_priced_calls
        ) as cost
    from {{ ref('release_costs') }}
),

audits as (
    select
        audits.procedure_id,
        json_agg(audits.audit) filter (where compared_releases.place = 1) -> 0 as a,
        json_agg(audits.audit) filter (where compared_releases.place = 2) -> 0 as b
    from {{ ref('audit_objects') }} as audits
    inner join compared_releases using (release)
    group by audits.procedure_id
),

procedures as (
    select
        procedure_id,
        procedures.procedure_name,
        {{ compared_rate('comparisons', 'a', 'audits.a') }} as a,
        {{ compared_rate('comparisons', 'b', 'audits.b') }} as b,
        {{ comparison_columns('comparisons') }},
        mix.mix_adjusted_delta_points,
        mix.mix_reverses_sign
    from comparisons
    inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
    inner join {{ ref('mix_adjusted_deltas') }} as mix using (procedure_id)
    left join audits using (procedure_id)
    where comparisons.kind = 'procedure'
    order by procedure_id
),

rules as (
    select
        procedure_id,
        lineage_id,
        coalesce(changes.rule_id, rules.rule_id) as rule_id,
        coalesce(changes.text, rules.text) as text,
        rules.kind,
        rules.index,
        rules.wording_history,
        {{ json_release('changes.reworded_in') }} as reworded_in,
        rules.reviewed,
        rules.checker_precision,
        changes.rule_change,
        changes.a_text,
        {{ compared_rate('comparisons', 'a') }} as a,
        {{ compared_rate('comparisons', 'b') }} as b,
        {{ comparison_columns('comparisons') }}
    from comparisons
    inner join {{ ref('rule_rows') }} as rules using (procedure_id, lineage_id)
    left join {{ ref('rule_changes') }} as changes using (procedure_id, lineage_id)
    order by rules.rule_order
),

answer as (
    select
        {{ echo_columns() }},
        {{ asked_tolerance() }} as tolerance,
        {{ is_sequential() }} as sequential,
        array(
            select {{ json_release('rated.release') }} from {{ ref('rated_releases') }} as rated
            order by rated.release_order
        ) as releases,
        {{ json_release('a.release') }} as a,
        {{ json_release('b.release') }} as b,
        (select {{ json_release('later.release') }} from later_release as later) as later_release,
        (select bool_and(is_ordered_by_sessions is true) from compared_releases) as ordered_by_sessions,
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
    from costs as a
    cross join costs as b
    cross join {{ ref('decision_rows') }} as decided
    where a.place = 1 and b.place = 2
)

{{ respond('answer', [unknown_release()]) }}
