{% set of_the_rule = 'wording_key = any((select wording_keys from asked)::bigint[])' %}

with asked as materialized (
    select array_agg(wordings.wording_key) as wording_keys
    from {{ own('int_wordings') }} as wordings
    inner join {{ ref('asked_rule') }} using (procedure_id, lineage_id)
)

select
    release,
    agent,
    grouping(release) = 0 as is_by_release,
    grouping(agent) = 0 as is_by_agent,
    {{ sum_rule_counts() }}
from ({{ windowed('daily_rules', by=['agent'], filters=session_filters(), counts_where=of_the_rule) }}) as days
group by grouping sets ((), (release), (agent))
