with keyed as (
    select
        case
            when started_at >= {{ requested('first_at') }} then 'current'
            when started_at <= {{ requested('prior_last_at') }} then 'prior'
        end as period,
        case_id,
        {{ asked_key('by') }} as key_1,
        {{ asked_key('then_by') }} as key_2,
        case when {{ is_by_time() }} then {{ local_date('started_at', requested('zone')) }} end as bucket,
        count(*) as n,
        count(*) filter (where result = 'followed') as passes
    from {{ case_checks(since='prior_first_at') }} as checks
    group by 1, 2, 3, 4, 5, {{ by_hashing() }}
),

listed as (
    select distinct part - '{day,week,month}'::text[] as keys from {{ ref('quality_sums') }}
    where place > 0
),

parted as (
    select *, '"total"'::jsonb as part from keyed
    {% call when_given('by') %}
    union all
    select keyed.*, case when listed.keys is null then '"others"' else named.part end as part
    from keyed
    cross join {{ once(key_object('key_1', 'key_2', 'bucket') ~ ' as part') }} as named
    left join listed on named.part - '{day,week,month}'::text[] = listed.keys
    where {{ param('by') }} is not null
    {% endcall %}
),

cases as (
    select period, part, sum(n)::float8 as n, sum(passes)::float8 as passes from parted
    group by period, part, case_id
)

{{ summed_couples('cases', 'period, part') }}
