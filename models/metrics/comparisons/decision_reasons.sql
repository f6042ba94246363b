{% set tolerance = asked_tolerance() -%}

with comparisons as (
    select * from {{ ref('comparisons') }}
),

sessions as (
    select * from {{ ref('arm_sessions') }}
),

arms as (
    select * from {{ ref('arms') }}
),

-- A release's rule is named as that release words it.
release_wordings as (
    select * from {{ ref('rule_changes') }}
    where not {{ is_comparing_versions() }}
),

rules as (
    select
        procedure_id,
        lineage_id,
        coalesce(release_wordings.rule_id, current_rules.rule_id) as rule_id,
        coalesce(release_wordings.text, current_rules.text) as text
    from {{ ref('current_rules') }} as current_rules
    left join release_wordings using (procedure_id, lineage_id)
),

rule_names as (
    select
        procedure_id,
        lineage_id,
        procedure_id || ', rule ' || rule_id || case
            when text = rule_id then ''
            when length(text) > 120 then ' (' || left(text, 117) || '...)'
            else ' (' || text || ')'
        end as name
    from rules
),

named as (
    select
        *,
        coalesce(name, nullif(procedure_id, ''), 'The pass rate of all checks') as subject,
        case when kind = 'step' then 'results' else 'checks' end as unit,
        to_char(delta_interval[1], 'fmSG990') || ' to ' || to_char(delta_interval[2], 'fmSG990') as points
    from comparisons
    left join rule_names using (procedure_id, lineage_id)
),

worded as (
    select
        *,
        case
            when kind = 'never'
                then format('violated in %s of %s, against %s of %s before', b_n - b_passes, b_n, a_n - a_passes, a_n)
            else format('%s of %s %s passed, against %s of %s before', b_passes, b_n, unit, a_passes, a_n)
        end || coalesce(case when kind <> 'never' then ' (' || points || ' points)' end, '') as counts,
        coalesce(
            case when a_n = 0 then 'The baseline has no measurable check in this window: widen it, or choose another.' end,
            case when b_n = 0 then 'The candidate has no measurable check in this window.' end,
            'About ' || cases_needed || ' more cases a side would settle it.',
            'More cases are unlikely to settle it at this tolerance.'
        ) as remedy
    from named
),

worse_rows as (
    select
        candidate,
        'worse' as decision,
        array_position(array['never', 'overall', 'procedure', 'step'], kind) as weight,
        format('%s is worse: %s.', subject, counts) as reason
    from worded
    where checker_decision = 'worse'
    union all
    select
        comparisons.candidate,
        'worse' as decision,
        3 as weight,
        format(
            '%s is worse by its audits: people would pass %s%% (from %s audits), against %s%% (from %s) before.',
            procedure_id, audits.b_pass_rate, audits.b_audits, audits.a_pass_rate, audits.a_audits
        ) as reason
    from comparisons
    inner join {{ ref('compared_audits') }} as audits using (procedure_id)
    where comparisons.is_worse_by_audits
),

overall as (
    select
        candidate,
        decision,
        20 as weight,
        case
            when decision = 'better' then format('%s is better: %s.', subject, counts)
            when decision = 'holds' then format('A fall of %s points is ruled out: %s.', {{ tolerance }}, counts)
            else format('A fall of %s points is not ruled out: %s. %s', {{ tolerance }}, counts, remedy)
        end as reason
    from worded
    where
        kind = 'overall' and decision <> 'worse'
        and ({{ is_comparing_versions() }} or (select count(distinct arms.release) from arms) = 2)
),

doubts as (
    select
        b.place as candidate,
        format(
            '%s of %s sessions failed or are unrated, against %s of %s before.', b.lost, b.finished, a.lost, a.finished
        ) as reason
    from sessions as a
    cross join sessions as b
    where
        a.place = 1 and b.place > 1 and (
            100 * (b.lost * a.finished - a.lost * b.finished) > {{ tolerance }} * a.finished * b.finished
            or 2 * b.failed > b.finished
        )
    union all
    select
        candidate,
        format(
            '%s passed before and did not run, and it would not hold had %s broken: %s%s.',
            cases || case when cases = 1 then ' case' else ' cases' end,
            case when cases = 1 then 'that' else 'they' end,
            array_to_string(first_case_ids, ', '),
            ' and ' || nullif(cases - cardinality(first_case_ids), 0) || ' more'
        ) as reason
    from {{ ref('unproven_candidates') }}
    union all
    select
        candidate,
        format(
            '%s has vanished: %s of %s sessions were checked on it, against %s of %s before.',
            procedure_id, b_checks, b_sessions, a_checks, a_sessions
        ) as reason
    from {{ ref('vanished_procedures') }}
    union all
    select
        candidate,
        format(
            '%s needs a review: a checker_wrong verdict suppresses %s of %s results, against %s of %s before.',
            name, b_hidden, b_results, a_hidden, a_results
        ) as reason
    from {{ ref('hidden_rises') }}
    inner join rule_names using (procedure_id, lineage_id)
    union all
    select
        arms.place as candidate,
        format(case
            when {{ param('split') }} is null
                then 'The test''s sessions are not split evenly: %s. If that is meant, give the weights as its split.'
            else 'The test''s sessions do not follow its split: %s.'
        end, sample_ratio.summary) as reason
    from arms
    cross join {{ ref('sample_ratio') }} as sample_ratio
    where {{ is_comparing_versions() }} and sample_ratio.flagged and arms.place > 1
    union all
    select
        2 as candidate,
        'There are not two releases with a rated check to compare.' as reason
    from arms
    having not {{ is_comparing_versions() }} and count(distinct release) < 2
)

select * from worse_rows
union all
select
    candidate,
    'unknown' as decision,
    10 as weight,
    reason
from doubts
union all
select * from overall
