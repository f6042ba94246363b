{% set tolerance = asked_tolerance() -%}

with rule_names as (
    select
        procedure_id,
        lineage_id,
        procedure_id || ', rule ' || rule_id || case
            when text = rule_id then ''
            when length(text) > 120 then ' (' || left(text, 117) || '...)'
            else ' (' || text || ')'
        end as name
    from {{ ref('rule_changes') }}
),

sides as (
    select count(distinct release) = 2 or {{ is_comparing_versions() }} as are_two from {{ ref('arms') }}
),

named as (
    select
        *,
        coalesce(name, nullif(procedure_id, ''), 'The pass rate of all checks') as subject,
        case kind when 'step' then 'results' else 'checks' end as unit,
        ' (' || to_char(delta_interval[1], 'fmSG990') || ' to ' || to_char(delta_interval[2], 'fmSG990') || ' points)' as points
    from {{ ref('comparisons') }}
    left join rule_names using (procedure_id, lineage_id)
),

worded as (
    select
        *,
        case kind
            when 'never' then format('violated in %s of %s, against %s of %s before', b_n - b_passes, b_n, a_n - a_passes, a_n)
            else format('%s of %s %s passed, against %s of %s before%s', b_passes, b_n, unit, a_passes, a_n, points)
        end as counts,
        case
            when a_n = 0 then 'The baseline has no measurable check in this window: widen it, or choose another.'
            when b_n = 0 then 'The candidate has no measurable check in this window.'
            when cases_needed is null then 'More cases are unlikely to settle it at this tolerance.'
            else format('About %s more cases a side would settle it.', cases_needed)
        end as remedy
    from named
),

losses as (
    select place, 'sessions' as unit, failed, lost, finished from {{ ref('arm_sessions') }}
    union all
    select place, 'checks of this procedure', sum(failed), sum(failed + unrated), sum(failed + unrated + checks)
    from {{ ref('member_checks') }}
    inner join {{ ref('arm_members') }} using (member)
    where {{ param('procedure') }} is not null
    group by place
),

doubts as (
    select
        b.place as candidate,
        format('%s of %s %s failed or are unrated, against %s of %s before.', b.lost, b.finished, a.unit, a.lost, a.finished) as reason
    from losses as a
    inner join losses as b on a.unit = b.unit and a.place = 1 and b.place > 1
    where 100 * (b.lost * a.finished - a.lost * b.finished) > {{ tolerance }} * a.finished * b.finished or 2 * b.failed > b.finished
    union all
    select
        candidate,
        format(
            '%s passed before and did not run, and it would not hold had %s broken: %s%s.',
            cases || case when cases = 1 then ' case' else ' cases' end,
            case when cases = 1 then 'that' else 'they' end,
            array_to_string(first_case_ids, ', '),
            ' and ' || nullif(cases - cardinality(first_case_ids), 0) || ' more'
        )
    from {{ ref('unproven_candidates') }}
    union all
    select
        candidate,
        format(
            '%s has vanished: %s of %s sessions were %s on it, against %s of %s before.',
            procedure_id, b_checks, b_sessions, counted, a_checks, a_sessions
        )
    from {{ ref('vanished_procedures') }}
    union all
    select
        candidate,
        format(
            '%s needs a review: a checker_wrong verdict suppresses %s of %s results, against %s of %s before.',
            name, b_hidden, b_results, a_hidden, a_results
        )
    from {{ ref('hidden_rises') }}
    inner join rule_names using (procedure_id, lineage_id)
    union all
    select
        place,
        case
            when {{ param('split') }} is not null then format('The test''s sessions do not follow its split: %s.', summary)
            else format('The test''s sessions are not split evenly: %s. If that is meant, give the weights as its split.', summary)
        end
    from {{ ref('arms') }}
    cross join {{ ref('sample_ratio') }}
    where {{ is_comparing_versions() }} and flagged and place > 1
    union all
    select 2, 'There are not two releases with a rated check to compare.' from sides
    where not are_two
)

select
    candidate,
    checker_decision as decision,
    case when checker_decision = 'worse' then array_position(array['never', 'overall', 'procedure', 'step'], kind) else 20 end as weight,
    case checker_decision
        when 'holds' then format('A fall of %s points is ruled out: %s.', {{ tolerance }}, counts)
        when 'unknown' then format('A fall of %s points is not ruled out: %s. %s', {{ tolerance }}, counts, remedy)
        else format('%s is %s: %s.', subject, checker_decision, counts)
    end as reason
from worded
where checker_decision = 'worse' or (kind = 'overall' and (select are_two from sides))
union all
select
    candidate,
    'worse' as decision,
    3 as weight,
    format(
        '%s is worse by its audits: people would pass %s%% (from %s audits), against %s%% (from %s) before.',
        procedure_id, b_pass_rate, b_audits, a_pass_rate, a_audits
    ) as reason
from {{ ref('comparisons') }}
inner join {{ ref('compared_audits') }} using (procedure_id)
where is_worse_by_audits
union all
select candidate, 'unknown' as decision, 10 as weight, reason from doubts
