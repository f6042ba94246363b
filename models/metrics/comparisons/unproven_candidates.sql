with missing_cases as (
    select * from {{ ref('missing_cases') }}
),

case_runs as (
    select * from {{ ref('case_runs') }}
    where exists (select from missing_cases)
),

shared_cases as (
    select
        candidate,
        sum(b_sessions) / sum(a_sessions) as b_for_each_a
    from case_runs
    where a_sessions > 0 and b_sessions > 0
    group by candidate
),

-- A case fails each of its sessions on B. An absent one would have been run as often as the shared cases were.
supposed_runs as (
    select
        case_id,
        candidate,
        missing_cases.shapes,
        coalesce(nullif(b_sessions, 0)::numeric / a_sessions, shared_cases.b_for_each_a, 1) as b_for_each_a
    from missing_cases
    inner join case_runs using (case_id, candidate)
    left join shared_cases using (candidate)
    where missing_cases.is_counted
),

broken as (
    select
        {{ compared_row_key('candidate', "coalesce(procedure_id, '')", "''") }} as row_key,
        sum(a_passes) as a_passes,
        sum(a_n) as a_n,
        sum(greatest(1, round(a_n * supposed_runs.b_for_each_a))) as b_n
    from supposed_runs
    inner join {{ ref('case_procedures') }} as procedures using (shapes, candidate)
    where a_n > 0
    group by supposed_runs.case_id, candidate, rollup (procedure_id)
),

-- Each of them is taken out as a case that only A ran, and put back as one that failed on B.
tallies as (
    select row_key, a_passes, a_n, b_passes, b_n, cases from {{ ref('case_tallies') }}
    where exists (select from missing_cases)
    union all
    select row_key, a_passes, a_n, 0 as b_passes, 0 as b_n, -1 as cases from broken
    union all
    select row_key, a_passes, a_n, 0 as b_passes, b_n, 1 as cases from broken
),

added as (
    select
        row_key,
        sum(b_n) as fails
    from broken
    group by row_key
),

rates as (
    select
        row_key,
        candidate,
        kind,
        'one answer' as family,
        a_passes,
        a_n,
        b_passes,
        b_n + coalesce(added.fails, 0)::bigint as b_n
    from {{ ref('compared_rates') }}
    left join added using (row_key)
    where kind in ('overall', 'procedure') and exists (select from missing_cases)
),

had_they_broken as (
    {{ decided('rates', 'tallies', ref('session_couples'), asked_tolerance(), is_sequential()) }}
)

select
    candidate,
    count(*) as cases,
    (array_agg(case_id order by case_id))[:{{ threshold('top_reasons') }}] as first_case_ids
from missing_cases
where
    candidate in (
        select supposed.candidate from had_they_broken as supposed
        where supposed.decision = 'worse' or (supposed.kind = 'overall' and supposed.decision = 'unknown')
    )
group by candidate
