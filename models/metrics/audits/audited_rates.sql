-- Each cell counts towards its procedure as a whole, whose scope is '', and towards its release's side of it.
with cells as (
    select * from {{ ref('audit_cells') }}
    cross join lateral (values (''), (release)) as scopes (scope)
    where scope is not null
),

counts as (
    select
        procedure_id,
        scope,
        {%- for name in ['measurable', 'followed', 'checker_passes', 'passed_n', 'failed_n', 'missed', 'false_alarms'] %}
            {{ total(name) }} as {{ name }},
        {%- endfor %}
        {{ total('passed_n + failed_n') }} as n,
        min(first_at) as first_at,
        max(last_at) as last_at
    from cells
    group by procedure_id, scope
    having sum(passed_n + failed_n) > 0
),

parts as (
    select
        procedure_id,
        scope,
        coalesce(name || ' ' || value, 'no ' || name) as part,
        {{ total('passed_n + failed_n') }} as audits,
        name,
        sum(measurable) as checks,
        sum(sum(measurable)) over (partition by procedure_id, scope, name) as all_checks
    from cells
    cross join lateral (values ('release', release), ('agent', agent), ('channel', channel)) as parts (name, value)
    group by procedure_id, scope, name, value
),

gaps as (
    select procedure_id, scope, string_agg(part, ', or with ' order by part collate "C") as unaudited, max(alike) as parts_needed
    from (
        select *, count(*) over (partition by procedure_id, scope, name) as alike from parts
        where audits = 0 and checks >= {{ threshold('must_audit_share') }} * all_checks
    ) as large_parts
    group by procedure_id, scope
),

shortfalls as (
    select
        *,
        measurable / {{ design_effect(
            'case_couples', 'measurable', 'case_couples', 'pass_couples', 'fail_couples', 'checker_passes', 'measurable'
        ) }} as independent_n,
        greatest(least({{ threshold('min_audits') }}, checker_passes) - passed_n, 0) as passes_needed,
        greatest(least({{ threshold('min_audits') }}, measurable - checker_passes) - failed_n, 0) as fails_needed
    from counts
    left join gaps using (procedure_id, scope)
    left join {{ ref('audited_trials') }} using (procedure_id, scope)
),

explained as (
    select
        *,
        case
            when {{ is_thin('n') }} then 'Too few checks are audited.'
            when passes_needed > 0 then 'Too few of the checks that the checker passed are audited.'
            when fails_needed > 0 then 'Too few of the checks that the checker failed are audited.'
            when unaudited is not null then 'Nothing is audited of the many checks with ' || unaudited || '.'
        end as reason
    from shortfalls
)

select
    *,
    scope = '' as is_whole,
    nullif(scope, '') as release,
    case when reason is null then 0 else greatest({{ threshold('min_n') }} - n, passes_needed + fails_needed, parts_needed) end as needed,
    case when reason is null then audited_rate end as pass_rate,
    case when reason is null then audited_interval end as "interval",
    case when reason is null then audited_recall end as recall,
    case
        when reason is null then {{ percent('followed', 'measurable') }} not between audited_interval[1] and audited_interval[2]
    end as disagrees
from ({{ with_audited_rate('explained') }}) as estimated
