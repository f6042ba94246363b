with unknown as (
    select sides.release from {{ ref('compared_releases') }} as sides
    left join {{ ref('releases') }} as releases using (release)
    where sides.release is not null and releases.release_order is null
),

answer as (
    select
        {{ echo_columns() }},
        array(
            select {{ json_release('rated.release') }} from {{ ref('rated_releases') }} as rated
            order by rated.release_order
        ) as releases,
        {{ json_release('a.release') }} as a,
        {{ json_release('b.release') }} as b,
        a.sessions as sessions_a,
        b.sessions as sessions_b,
        {% call json_row() %}
            select
                a.cost_per_session_usd,
                a.cost_per_followed_usd,
                a.unpriced_calls
        {% endcall %} as cost_a,
        {% call json_row() %}
            select
                b.cost_per_session_usd,
                b.cost_per_followed_usd,
                b.unpriced_calls
        {% endcall %} as cost_b,
        {% call json_rows() %}
            select
                procedure_id,
                procedures.procedure_name,
                {{ rate_object('pairs.a_passes', 'pairs.a_n') }} as a,
                {{ rate_object('pairs.b_passes', 'pairs.b_n') }} as b,
                {{ comparison_columns('pairs') }},
                pairs.mix_adjusted_delta_points,
                pairs.mix_reverses_sign
            from {{ ref('release_comparisons') }} as pairs
            inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
            where pairs.kind = 'procedure'
            order by procedure_id
        {% endcall %} as procedures,
        {% call json_rows() %}
            select
                procedure_id,
                lineage_id,
                coalesce(changes.rule_id, rules.rule_id) as rule_id,
                coalesce(changes.text, rules.text) as text,
                rules.kind,
                rules.index,
                rules.wording_history,
                {{ json_release('changes.reworded_in') }} as reworded_in,
                changes.rule_change,
                changes.a_text,
                {{ rate_object('pairs.a_passes', 'pairs.a_n') }} as a,
                {{ rate_object('pairs.b_passes', 'pairs.b_n') }} as b,
                {{ comparison_columns('pairs') }}
            from {{ ref('release_comparisons') }} as pairs
            inner join {{ ref('rule_rows') }} as rules using (procedure_id, lineage_id)
            left join {{ ref('rule_changes') }} as changes using (procedure_id, lineage_id)
            order by rules.rule_order
        {% endcall %} as rules
    from {{ ref('side_totals') }} as a
    cross join {{ ref('side_totals') }} as b
    where a.side = 'a' and b.side = 'b'
)

{{ respond('answer', [
    (404, 'exists (select from unknown)', "'no release ' || " ~ quoted('(select min(release) from unknown)')),
]) }}
