with published as (
    select
        compared.place,
        procedure_id,
        rules.lineage_id,
        rule_id,
        coalesce(rules.text, (
            select texts.last_text from {{ in_workspace('int_published_texts') }} as texts
            where texts.procedure_id = rules.procedure_id and texts.rule_id = rules.rule_id
        ), rule_id) as text,
        null::timestamptz as last_at,
        null as last_session_id
    from {{ ref('compared_releases') }} as compared
    inner join {{ in_workspace('int_published_rules') }} as rules using (release)
    where {{ is_in_an_arm('rules.release') }}
),

run as (
    select
        place,
        counts.procedure_id,
        counts.lineage_id,
        runs.rule_id,
        runs.text,
        counts.last_at,
        (
            select max(checks.session_id) from {{ in_workspace('stg_checks') }} as checks
            where
                checks.day = {{ utc_day('counts.last_at') }}
                and checks.started_at = counts.last_at
                and checks.release = compared.release
                and counts.wording_key = any(checks.wording_keys)
                and {{ is_ratable('checks') }}
                and {{ in_scope() }}
        ) as last_session_id
    from {{ ref('compared_releases') }} as compared
    inner join {{ ref('arm_wordings') }} as counts using (place)
    inner join {{ in_workspace('int_wording_runs') }} as runs using (release, wording_key)
    where not compared.is_published and {{ is_in_an_arm('runs.release') }}
),

candidates as (
    select * from published
    union all
    select * from run
)

select distinct on (place, procedure_id, lineage_id)
    place,
    procedure_id,
    lineage_id,
    rule_id,
    text
from candidates
order by place asc, procedure_id asc, lineage_id asc, last_at desc, last_session_id desc, rule_id asc
