-- A rule with a result in the window has its newest run in the window or after it. One that is asked for need have none.
with wordings as (
    select distinct wording_key from {{ in_workspace('stg_wording_runs') }} as runs
    where last_at >= {{ requested('first_at') }} and {{ param('rule_id') }} is null
    {% call when_given('rule_id') %}
        union all
        select unnest({{ asked_rule_wordings() }})
    {% endcall %}
)

select * from ({{ with_wording('wordings') }}) as worded
where {{ matches(['procedure']) }}
