select
    checks.workspace,
    checks.session_id,
    checks.procedure_id,
    checks.day,
    checks.started_at,
    {{ dimensions('checks') }},
    checks.case_id,
    checks.attributes,
    checks.result as check_result,
    checks.is_rated,
    rule.wording_key,
    rule.position,
    rule.index,
    rule.required,
    rule.status,
    {{ rule_kind('rule.status') }} as kind,
    coalesce(rule.wording_key = any(checks.suppressed_keys), false) as is_suppressed
from {{ ref('int_checks') }} as checks
cross join lateral ({{ unnest_rule_results('checks', with_details=true) }}) as rule
