{% macro decided(rates, cases, sessions=none, tolerance=none, sequential='false', error_budget=none, audits=none) %}
    {%- set tolerance = 'coalesce(' ~ (tolerance or 'null') ~ ', ' ~ tallymark.threshold('tolerance') ~ ')::float8' -%}
    {%- set error_budget = error_budget or tallymark.threshold('error_budget') -%}

    with evidence as materialized (
        {{ tallymark.with_evidence(rates, cases, sessions) }}
    ),

    audited as (
        select
            *,
            count(audit_p) over by_family as audited_rows,
            -- Where audited rates are compared too, the rules give up half of their share to them.
            case when count(audit_p) over by_family > 0 then 0.5 else 1 end as rules_share,
            bool_or(kind in ('never', 'step')) over by_family as has_rules
        from evidence
        left join ({{ tallymark.audit_evidence(audits) }}) as audits {{ 'using (row_key)' if audits else 'on false' }}
        window by_family as (partition by family)
    ),

    shared_out as (
        select
            *,
            {{ error_budget }}::float8 * case
                -- With one procedure, the overall rate is the same test again, and spends nothing more.
                when kind in ('overall', 'procedure') then case
                    when count(*) filter (where kind = 'procedure') over by_family
                        <= count(*) filter (where kind = 'overall') over by_family then 0.5
                    else 0.25
                end
                when kind = 'never' then 0.3 * rules_share
                when kind = 'step' then 0.2 * rules_share
                else 1
            end
            -- A row where nothing has failed cannot raise an alarm, so it takes no share, unless a later look may.
            / greatest(1, count(*) filter (
                where a_n > 0 and b_n > 0 and (a_passes + b_passes < a_n + b_n or {{ sequential }})
            ) over (partition by family, kind)) as error_share,
            {{ error_budget }}::float8 * case when has_rules then 0.25 else 0.5 end / nullif(audited_rows, 0) as audit_share
        from audited
        window by_family as (partition by family)
    ),

    thresholds as materialized (
        select
            *,
            {{ tallymark.p_threshold('error_share', 'a_size', 'b_size', sequential) }} as p_threshold,
            coalesce(
                audit_p < {{ tallymark.p_threshold('audit_share', 'a_audit_size', 'b_audit_size', sequential) }}
                and audit_points <= -{{ tallymark.threshold('flag_points') }},
                false
            ) as is_worse_by_audits,
            case when {{ sequential }}
                then {{ tallymark.sequential_z(0.05, 'a_size', 'b_size') }}
                else {{ tallymark.threshold('z_one_sided') }}::float8
            end as bound_z,
            {{ tallymark.percent('b_passes', 'b_n') }} - {{ tallymark.percent('a_passes', 'a_n') }} as change_points
        from shared_out
    ),

    bounded as materialized (
        {{ tallymark.with_delta_bounds('thresholds', 'bound_z') }}
    ),

    decisions as (
        select
            *,
            case
                when direction = -1 and one_sided_p < p_threshold and (
                    kind = 'never' or least(change_points, 100 * like_for_like_delta) <= -{{ tallymark.threshold('flag_points') }}
                ) then 'worse'
                when {{ tallymark.is_thin('fewest_cases') }} then 'unknown'
                when direction = 1 and one_sided_p < p_threshold
                    and change_points + round(100 * least(hidden_by_mix, 0)) >= {{ tallymark.threshold('flag_points') }} then 'better'
                when 100 * least_delta > -{{ tolerance }} then 'holds'
                else 'unknown'
            end as checker_decision
        from bounded
    )

    select
        *,
        case when is_worse_by_audits then 'worse' else checker_decision end as decision,
        -- Rounded outwards, so that the interval shown never rules out more than the decision did.
        case when a_n > 0 and b_n > 0 then array[
            greatest(-100, floor(100 * least_delta))::int, least(100, ceil(100 * most_delta))::int
        ] end as delta_interval,
        case when checker_decision = 'unknown' and not is_worse_by_audits then {{ tallymark.cases_needed(tolerance) }} end as cases_needed
    from decisions
{% endmacro %}


{% macro p_threshold(error_share, a_size, b_size, sequential) -%}
    case when {{ sequential }}
        then {{ tallymark.chi_squared_p(tallymark.sequential_z(error_share, a_size, b_size) ~ ' ^ 2', 1) }} / 2
        else {{ error_share }}
    end
{%- endmacro %}


{# The interval narrows with the root of the number of cases. It must clear the tolerance, or show a fall that is
   large enough to be worse, four times in five. With a thin side, only the other side's rate can be gone by. #}
{% macro cases_needed(tolerance) -%}
    {%- set z = 'coalesce(bound_z, ' ~ tallymark.threshold('z_one_sided') ~ ')' -%}
    {%- set rate = 'least(greatest((a_passes + b_passes + 1.0) / (a_n + b_n + 2), 0.1), 0.9)' -%}
    (
        select case when needed < 1e12 then greatest(ceil(needed) - fewest_cases, {{ tallymark.threshold('min_n') }})::bigint end
        from (
            select case
                when {{ tallymark.is_thin('fewest_cases') }}
                    then 2 * {{ rate }} * (1 - {{ rate }})
                    * (100 * ({{ z }} + {{ tallymark.threshold('z_power') }}) / nullif({{ tolerance }}, 0)) ^ 2
                else fewest_cases * (
                    (b_rate - a_rate - least_delta) * (1 + {{ tallymark.threshold('z_power') }} / bound_z) / nullif(greatest(
                        0,
                        b_rate - a_rate + {{ tolerance }} / 100,
                        case when change_points <= -{{ tallymark.threshold('flag_points') }} then 0.8 * (a_rate - b_rate) end
                    ), 0)
                ) ^ 2
            end as needed
        ) as estimate
    )
{%- endmacro %}


{% macro rose_beyond_chance(a_count, a_n, b_count, b_n, rows) -%}
    {{ tallymark.exact_p(a_count, a_n, b_count, b_n, 0, 0) }} < {{ tallymark.threshold('error_budget') }} / 2.0 / {{ rows }}
{%- endmacro %}
