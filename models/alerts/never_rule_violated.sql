with violations as (
    select * from {{ ref('daily_violations') }}
),

-- Each rule's day, with the release and agent that had the most.
days as (
    select distinct on (procedure_id, lineage_id, day)
        *,
        sum(violations) over one_day as total,
        bool_or(has_news) over one_day as is_news,
        nullif(concat_ws(', ', 'release ' || release, 'agent ' || agent), '') as whereabouts
    from violations
    window one_day as (partition by procedure_id, lineage_id, day)
    order by procedure_id asc, lineage_id asc, day asc, violations desc, release asc, agent asc
)

select
    workspace,
    {{ violation_key('procedure_id', 'lineage_id', 'day') }} as key,
    format(
        'The never rule "%s" of %s was violated %s on %s.',
        left(rule_text, 300),
        procedure_name,
        case when total = 1 then 'once' else total || ' times' end,
        day
    )
    || case
        when whereabouts is null then ''
        when violations < total then format(' Where: %s (%s of them).', whereabouts, violations)
        else format(' Where: %s.', whereabouts)
    end as text,
    {{ dashboard_link('/rule', {
        'workspace': 'workspace', 'in': 'procedure_id', 'id': 'lineage_id', 'start': 'day', 'end': 'day',
        'tz': requested('zone'),
    }) }} as link
from days
where is_news
