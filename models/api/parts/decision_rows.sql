select
    candidate,
    decisions.decision,
    decisions.reasons,
    {% call json_row() %}
        select
            {{ compared_rate('overall', 'a') }} as a,
            {{ compared_rate('overall', 'b') }} as b,
            {{ comparison_columns('overall') }},
            overall.cases_needed,
            overall.paired_cases,
            overall.broke,
            overall.fixed,
            overall.flaky
    {% endcall %} as overall
from {{ ref('decisions') }} as decisions
inner join {{ ref('overall_comparisons') }} as overall using (candidate)
