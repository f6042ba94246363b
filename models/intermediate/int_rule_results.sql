select
    checks.*,
    rule.*,
    checks.result as check_result,
    {{ rule_kind('rule.status') }} as kind,
    coalesce(rule.wording_key = any(checks.suppressed_keys), false) as is_suppressed
from {{ ref('int_checks') }} as checks
cross join lateral ({{ unnest_rule_results('checks', with_details=true) }}) as rule
