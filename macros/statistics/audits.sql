{# Adds to each row of counts the pass rate that people would find, were they to audit every check. #}
{% macro with_audited_rate(counts) %}
    {%- set z = tallymark.threshold('z') ~ '::float8' -%}

    with shares as materialized (
        select
            *,
            checker_passes::float8 / nullif(measurable, 0) as passing_share,
            -- The shares that people pass, among the checker's passes and among its fails.
            1 - missed::float8 / greatest(passed_n, 1) as rate_of_passes,
            false_alarms::float8 / greatest(failed_n, 1) as rate_of_fails,
            -- The checks that people would fail and all checks, scaled to whole numbers so that rates round exactly.
            checker_passes::numeric * missed * greatest(failed_n, 1) as missed_failures,
            (measurable - checker_passes)::numeric * (failed_n - false_alarms) * greatest(passed_n, 1) as found_failures,
            measurable::numeric * greatest(passed_n, 1) * greatest(failed_n, 1) as all_checks
        from {{ counts }}
    ),

    rated as materialized (
        select
            *,
            least(passing_share * rate_of_passes + (1 - passing_share) * rate_of_fails, 1) as rate
        from shares
    ),

    -- The rate is made of three shares. Their distances to the ends of their own intervals add as squares, and so
    -- does what repeated trials of a case would add to the interval of people who audited everything.
    bounded as materialized (
        select
            *,
            {%- for margin, towards in [('below', -1), ('above', 1)] %}
            sqrt(
                (passing_share * {{ tallymark.wilson_margin('rate_of_passes', 'passed_n', z, towards) }}) ^ 2
                + ((1 - passing_share) * {{ tallymark.wilson_margin('rate_of_fails', 'failed_n', z, towards) }}) ^ 2
                + ((rate_of_passes - rate_of_fails) * (
                    {{ tallymark.wilson_end('passing_share', 'measurable', z, towards) }} - passing_share
                )) ^ 2
                + abs(
                    ({{ tallymark.wilson_end('rate', 'independent_n', z, towards) }} - rate) ^ 2
                    - ({{ tallymark.wilson_end('rate', 'measurable', z, towards) }} - rate) ^ 2
                )
            ) as {{ margin }}{{ ',' if not loop.last }}
            {%- endfor %}
        from rated
    )

    select
        *,
        {{ tallymark.percent('all_checks - missed_failures - found_failures', 'all_checks') }} as audited_rate,
        {{ tallymark.percent('found_failures', 'found_failures + missed_failures') }} as audited_recall,
        -- Half a point is much of a narrow interval, so that is rounded outwards.
        case
            when most_rate - least_rate < 0.1 then array[floor(100 * least_rate), ceil(100 * most_rate)]::int[]
            else array[floor(100 * least_rate + 0.5), floor(100 * most_rate + 0.5)]::int[]
        end as audited_interval,
        -- How many checks, judged by people alone, would give Wilson's interval the same lower end, and upper end.
        {{ z }} ^ 2 * least_rate * (1 - least_rate) / nullif(below, 0) ^ 2 as worth_below,
        {{ z }} ^ 2 * most_rate * (1 - most_rate) / nullif(above, 0) ^ 2 as worth_above
    from bounded
    cross join lateral (select greatest(rate - below, 0) as least_rate, least(rate + above, 1) as most_rate) as ends
{% endmacro %}


{# Wilson's interval is too short on the side of the nearer edge where the count is small. Half a count mends that. #}
{% macro wilson_margin(rate, n, z, towards) -%}
    {%- set moved -%}
        case when {{ towards }} * ({{ rate }} - 0.5) > 0
            then least(greatest({{ rate }} + {{ towards }} * 0.5 / greatest({{ n }}, 1), 0), 1)
            else {{ rate }}
        end
    {%- endset -%}
    ({{ tallymark.wilson_end(moved, n, z, towards) }} - {{ rate }})
{%- endmacro %}


{# Fisher's test for a fall in each audited rate, on as many checks as each side is worth. #}
{% macro audit_evidence(audits) %}
    {%- if audits %}
    select
        row_key,
        audit_points,
        sizes.*,
        {{ tallymark.exact_p(
            'round(a_audit_size * (1 - a_audited_rate))', 'a_audit_size',
            'round(b_audit_size * (1 - b_audited_rate))', 'b_audit_size', 0, 0
        ) }} as audit_p
    from {{ audits }}
    cross join lateral (select greatest(round(a_worth_n), 1), greatest(round(b_worth_n), 1)) as sizes (a_audit_size, b_audit_size)
    {%- else %}
    select 0 as audit_points, 1.0 as a_audit_size, 1.0 as b_audit_size, 1.0 as audit_p
    {%- endif %}
{% endmacro %}
