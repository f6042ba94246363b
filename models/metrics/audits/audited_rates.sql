with cells as (
    select * from {{ ref('audit_cells') }}
),

-- Each cell counts towards its procedure as a whole, whose scope is '', and towards its release's side of it.
scoped as (
    select
        cells.*,
        scopes.scope
    from cells
    cross join lateral (values (''), (cells.release)) as scopes (scope)
    where scopes.scope is not null
),

counts as (
    select
        procedure_id,
        scope,
        {{ total('measurable') }} as measurable,
        {{ total('followed') }} as followed,
        {{ total('checker_passes') }} as checker_passes,
        {{ total('passed_n + failed_n') }} as n,
        {{ total('passed_n') }} as passed_n,
        {{ total('failed_n') }} as failed_n,
        {{ total('missed') }} as missed,
        {{ total('false_alarms') }} as false_alarms,
        min(first_at) as first_at,
        max(last_at) as last_at
    from scoped
    group by procedure_id, scope
    having sum(passed_n + failed_n) > 0
),

unaudited_parts as (
    select
        scoped.procedure_id,
        scoped.scope,
        coalesce(parts.name || ' ' || parts.value, 'no ' || parts.name) as part,
        sum(scoped.measurable) as part_checks
    from scoped
    cross join
        lateral (
            values ('release', scoped.release), ('agent', scoped.agent), ('channel', scoped.channel)
        ) as parts (name, value)
    group by scoped.procedure_id, scoped.scope, parts.name, parts.value
    having {{ total('scoped.passed_n + scoped.failed_n') }} = 0
),

gaps as (
    select
        procedure_id,
        scope,
        string_agg(unaudited_parts.part, ', or with ' order by unaudited_parts.part collate "C") as unaudited
    from unaudited_parts
    inner join counts using (procedure_id, scope)
    where unaudited_parts.part_checks >= {{ threshold('must_audit_share') }} * counts.measurable
    group by procedure_id, scope
),

shortfalls as (
    select
        *,
        measurable / {{ design_effect(
            'couples', 'measurable', 'couples', 'pass_couples', 'fail_couples', 'checker_passes', 'measurable'
        ) }} as independent_n,
        greatest(least({{ threshold('min_audits') }}, checker_passes) - passed_n, 0) as passes_needed,
        greatest(least({{ threshold('min_audits') }}, measurable - checker_passes) - failed_n, 0) as fails_needed
    from counts
    left join gaps using (procedure_id, scope)
    left join {{ ref('audited_trials') }} as trials using (procedure_id, scope)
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
),

estimated as (
    {{ with_audited_rate('explained') }}
)

select
    procedure_id,
    scope = '' as is_whole,
    nullif(scope, '') as release,
    n,
    passed_n,
    failed_n,
    first_at,
    last_at,
    missed,
    false_alarms,
    reason,
    case
        when reason is null then 0
        else greatest({{ threshold('min_n') }} - n, passes_needed + fails_needed, 1)
    end as needed,
    case when reason is null then audited_rate end as pass_rate,
    case when reason is null then audited_interval end as "interval",
    case when reason is null then audited_recall end as recall,
    case
        when reason is null
            then {{ percent('followed', 'measurable') }} not between audited_interval[1] and audited_interval[2]
    end as disagrees,
    rate,
    worth_below,
    worth_above
from estimated
