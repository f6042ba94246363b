select
    workspace,
    rules.procedure_id,
    rules.rule_id,
    coalesce(rules.text, rules.rule_id) as text,
    {{ first_by(number_key('releases.release_order'), 'release') }} as first_release
from {{ ref('stg_published_rules') }} as rules
inner join {{ ref('int_releases') }} as releases using (workspace, release)
group by workspace, rules.procedure_id, rules.rule_id, coalesce(rules.text, rules.rule_id)
