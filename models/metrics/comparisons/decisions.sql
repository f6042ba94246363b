{% set most = threshold('top_reasons') -%}

with reasons as (
    select
        *,
        array_position(array['worse', 'unknown', 'holds', 'better'], decision) as severity
    from {{ ref('decision_reasons') }}
),

ranked as (
    select
        *,
        first_value(decision) over (partition by candidate order by severity) as whole_decision,
        row_number() over (partition by candidate order by weight, reason collate "C") as place
    from reasons
),

-- Where something is worse or in doubt, that the overall rate holds is no reason.
given as (
    select * from ranked
    where decision = whole_decision or weight <= 10
)

select
    candidate,
    whole_decision as decision,
    array_agg(reason order by place) filter (where place <= {{ most }}) || case
        when count(*) > {{ most }} then array[format('And %s more.', count(*) - {{ most }})]
    end as reasons
from given
group by candidate, whole_decision
