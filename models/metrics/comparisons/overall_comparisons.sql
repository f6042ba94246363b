with changes as (
    select
        candidate,
        {{ total('cases', "change = 'broke'") }} as broke,
        {{ total('cases', "change = 'fixed'") }} as fixed,
        {{ total('cases', "change = 'flaky'") }} as flaky
    from {{ ref('case_changes') }}
    group by candidate
)

select
    comparisons.*,
    coalesce(changes.broke, 0) as broke,
    coalesce(changes.fixed, 0) as fixed,
    coalesce(changes.flaky, 0) as flaky
from {{ ref('comparisons') }} as comparisons
left join changes using (candidate)
where comparisons.kind = 'overall'
