with periods as (
    select
        true as is_current,
        *
    from {{ ref('window_checks') }}
    union all
    select
        false as is_current,
        *
    from {{ ref('prior_checks') }}
),

counts as (
    select
        procedure_id,
        {{ total('checks', 'is_current') }} as checks,
        {{ total(measurable_checks(), 'is_current') }} as measurable,
        {{ total('followed', 'is_current') }} as followed,
        {{ total('partial', 'is_current') }} as partial,
        {{ total('deviated', 'is_current') }} as deviated,
        {{ total('not_measurable', 'is_current') }} as not_measurable,
        {{ total('excluded', 'is_current') }} as excluded,
        {{ total('never_violations', 'is_current') }} as never_violations,
        {{ total('suppressed', 'is_current') }} as suppressed,
        {{ total(measurable_checks(), 'not is_current') }} as prior_measurable,
        {{ total('followed', 'not is_current') }} as prior_followed
    from periods
    group by procedure_id
    having sum(checks) > 0
),

patterns as (
    select distinct
        procedure_id,
        lineage_id,
        failure_mode
    from {{ ref('window_findings') }}
    where findings > 0
),

open_patterns as (
    select
        procedure_id,
        count(*) as open_patterns
    from patterns
    group by procedure_id
),

failing_rules as (
    select
        procedure_id,
        rules.rule_id,
        rules.text,
        rules.rule_order,
        tallies.fails,
        tallies.passes + tallies.fails as n,
        {{ percent('tallies.fails', 'tallies.passes + tallies.fails') }} as fail_rate
    from {{ ref('rule_counts') }} as tallies
    inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
    where tallies.fails > 0 and not {{ is_thin('tallies.passes + tallies.fails') }}
),

worst_rules as (
    select
        procedure_id,
        (array_agg(
            json_build_object('rule_id', rule_id, 'text', text, 'n', n, 'fails', fails, 'fail_rate', fail_rate)
            order by fail_rate desc, n desc, rule_order asc
        ))[:{{ var('top_failing_rules') }}] as rules
    from failing_rules
    group by procedure_id
)

{% set pass_rate = percent('counts.followed', 'counts.measurable') -%}
{% set prior_pass_rate = percent('counts.prior_followed', 'counts.prior_measurable') -%}

select
    procedures.procedure_name,
    counts.*,
    {{ pass_rate }} as pass_rate,
    {{ is_thin('counts.measurable') }} as thin,
    {{ prior_pass_rate }} as prior_pass_rate,
    {{ pass_rate }} - {{ prior_pass_rate }} as delta_points,
    coalesce(open_patterns.open_patterns, 0) as open_patterns,
    coalesce(worst_rules.rules, '{}') as top_failing_rules
from counts
inner join {{ own('int_procedures') }} as procedures using (procedure_id)
left join open_patterns using (procedure_id)
left join worst_rules using (procedure_id)
