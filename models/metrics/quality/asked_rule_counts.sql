{% set counts = summed_columns('rule_measures') %}

with counts as (
    {{ summed('rule_measures', by=['release', 'agent'], where='wording_key = any(' ~ asked_rule_wordings() ~ ')', columns=counts) }}
)

select
    release,
    agent,
    grouping(release) = 0 as is_by_release,
    grouping(agent) = 0 as is_by_agent,
    {{ sums_of('rule_measures', counts) }}
from counts
group by grouping sets ((), (release), (agent))
