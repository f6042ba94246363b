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
            coalesce(overall.paired_cases, 0)::bigint as paired_cases,
            count(*) filter (where change = 'broke') as broke,
            count(*) filter (where change = 'fixed') as fixed,
            count(*) filter (where change = 'flaky') as flaky,
            count(*) filter (where change = 'not_run') as not_run
        from {{ ref('case_changes') }} as changes
        where changes.candidate = decisions.candidate
    {% endcall %} as overall
from {{ ref('decisions') }} as decisions
inner join {{ ref('comparisons') }} as overall using (candidate)
where overall.kind = 'overall'
