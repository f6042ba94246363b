with keyed as (
    select
        case
            when started_at >= {{ requested('first_at') }} then 'current'
            when started_at <= {{ requested('prior_last_at') }} then 'prior'
        end as period,
        case_id,
        {{ value_of(param('by')) }} as key_1,
        {{ value_of(param('then_by')) }} as key_2,
        case when {{ is_by_time() }} then {{ local_date('started_at', requested('zone')) }} end as bucket,
        count(*) as n,
        count(*) filter (where result = 'followed') as passes
    from {{ case_checks(since='prior_first_at') }} as checks
    group by 1, 2, 3, 4, 5, {{ by_hashing() }}
),

cases as (
    select period, part, sum(n)::float8 as n, sum(passes)::float8 as passes
    from ({{ in_parts('keyed', ref('quality_keys'), 'sum(n) as n, sum(passes) as passes', by=['case_id']) }}) as parted
    group by period, part, case_id
)

{{ summed_couples('cases', 'period, part') }}
