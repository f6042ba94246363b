with shared_cases as (
    select candidate, sum(b_sessions) / sum(a_sessions) as b_for_each_a from {{ ref('case_runs') }}
    where a_sessions > 0 and b_sessions > 0
    group by candidate
),

-- A case fails each of its sessions on B. An absent one would have been run as often as the shared cases were.
broken as (
    select
        {{ compared_row_key('candidate', 'procedure_id') }} as row_key,
        {{ side_sums() }},
        {{ total(
            'greatest(1, round(a_n * coalesce(nullif(b_sessions, 0)::numeric / a_sessions, b_for_each_a, 1)))', 'a_n > 0 and b_n = 0'
        ) }} as fails
    from {{ ref('missing_cases') }}
    inner join {{ ref('case_runs') }} using (case_id, candidate)
    inner join {{ ref('case_procedures') }} using (likeness, candidate)
    left join shared_cases using (candidate)
    where is_counted
    group by case_id, candidate, rollup (procedure_id)
),

-- Each of them is taken out as it ran, and put back with those fails.
tallies as (
    select row_key, a_passes, a_n, b_passes, b_n, cases from {{ ref('case_tallies') }}
    union all
    select row_key, a_passes, a_n, b_passes, b_n, -1 from broken
    union all
    select row_key, a_passes, a_n, b_passes, b_n + fails, 1 from broken
),

rates as (
    select row_key, candidate, kind, family, a_passes, a_n, b_passes, b_n + coalesce(added.fails, 0)::bigint as b_n
    from {{ ref('compared_rates') }}
    left join (select row_key, sum(fails) as fails from broken group by row_key) as added using (row_key)
    where kind in ('overall', 'procedure') and exists (select from {{ ref('missing_cases') }})
),

had_they_broken as (
    {{ decided('rates', 'tallies', ref('session_couples'), asked_tolerance(), is_sequential()) }}
)

select
    candidate,
    count(*) as cases,
    (array_agg(case_id order by case_id))[:{{ threshold('top_reasons') }}] as first_case_ids
from {{ ref('missing_cases') }}
where candidate in (select candidate from had_they_broken where decision = 'worse' or (kind = 'overall' and decision = 'unknown'))
group by candidate
