with checks as (
    select
        *,
        case
            when started_at >= {{ requested('first_at') }} then 'current'
            when started_at <= {{ requested('prior_last_at') }} then 'prior'
        end as period
    from {{ in_workspace('int_checks') }} as checks
    where
        case_id is not null
        and day between {{ utc_day(requested('prior_first_at')) }} and {{ utc_day(requested('last_at')) }}
        and started_at between {{ requested('prior_first_at') }} and {{ requested('last_at') }}
        and {{ in_scope() }} and {{ matches(['procedure']) }}
        and is_rated and {{ is_measurable('result') }}
),

keyed as (
    select
        period,
        case_id,
        {{ asked_key('by') }} as key_1,
        {{ asked_key('then_by') }} as key_2,
        case when {{ is_by_time() }} then {{ local_date('started_at', requested('zone')) }} end as bucket,
        count(*) as n,
        count(*) filter (where result = 'followed') as passes
    from checks
    group by 1, 2, 3, 4, 5
),

listed as (
    select distinct part - '{day,week,month}'::text[] as keys from {{ ref('quality_sums') }}
    where place > 0
),

parted as (
    select
        keyed.*,
        '"total"'::jsonb as part
    from keyed
    {% call when_given('by') %}
    union all
    select
        keyed.*,
        case when listed.keys is null then '"others"' else named.part end as part
    from keyed
    cross join {{ once(key_object('key_1', 'key_2', 'bucket') ~ ' as part') }} as named
    left join listed on named.part - '{day,week,month}'::text[] = listed.keys
    where {{ param('by') }} is not null
    {% endcall %}
),

cases as (
    select
        period,
        part,
        sum(n)::float8 as n,
        sum(passes)::float8 as passes
    from parted
    group by period, part, case_id
)

select
    period,
    part,
    sum(n * (n - 1)) as case_couples,
    sum(passes * (passes - 1)) as pass_couples,
    sum((n - passes) * (n - passes - 1)) as fail_couples
from cases
group by period, part
