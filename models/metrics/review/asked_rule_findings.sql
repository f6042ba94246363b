with wordings as (
    {{ for_each_wording(ref('asked_rule')) }}
),

findings as (
    select findings.*
    from wordings
    cross join
        {% call for_each_row() %}
            select
                failure_mode,
                override_correct,
                {{ in_window('started_at') }} and {{ in_scope() }} as is_in_window
            from {{ in_workspace('int_finding_results') }} as findings
            where findings.wording_key = wordings.wording_key and {{ is_ratable('findings') }}
        {% endcall %} as findings
)

select
    failure_mode,
    override_correct,
    count(*) as findings,
    count(*) filter (where is_in_window) as findings_in_window
from findings
group by failure_mode, override_correct
