{% set columns = session_dimensions() ~ ', procedure_id, session_status, applicable, excluded_reason' %}

select
    {{ columns }},
    wording_key,
    rule_id,
    status,
    required,
    failure_mode,
    override_correct,
    reason,
    evidence
from {{ ref('stg_findings') }}
where {{ is_finding('status') }}

-- Nothing, unless the definition of a finding is widened to a status that has no rows of its own.
union all
select
    {{ columns }},
    wording_key,
    (
        select wordings.rule_id from {{ ref('stg_wordings') }} as wordings
        where wordings.workspace = checks.workspace and wordings.wording_key = rule.wording_key
    ) as rule_id,
    rule.status,
    rule.required,
    null as failure_mode,
    null as override_correct,
    null as reason,
    null as evidence
from {{ ref('stg_checks') }} as checks
cross join lateral ({{ unnest_rule_results('checks', with_details=true) }}) as rule
where
    {{ letters_of(is_finding_without_row) }} <> ''
    and {{ is_finding_without_row('rule.status') }}
