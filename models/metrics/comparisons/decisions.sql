{% set most = threshold('top_reasons') -%}

with ranked as (
    select
        *,
        first_value(decision) over (
            partition by candidate order by array_position(array['worse', 'unknown', 'holds', 'better'], decision)
        ) as whole_decision
    from {{ ref('decision_reasons') }}
)

select
    candidate,
    whole_decision as decision,
    (array_agg(reason order by weight, reason collate "C"))[:{{ most }}] || case
        when count(*) > {{ most }} then array[format('And %s more.', count(*) - {{ most }})]
    end as reasons
from ranked
-- Where something is worse or in doubt, that the overall rate holds is no reason.
where decision = whole_decision or weight <= 10
group by candidate, whole_decision
