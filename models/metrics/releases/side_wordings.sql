with published as (
    select
        sides.side,
        procedure_id,
        rules.lineage_id,
        rule_id,
        coalesce(rules.text, texts.last_text, rule_id) as text,
        null::timestamptz as last_at,
        null as last_session_id
    from {{ ref('compared_releases') }} as sides
    inner join {{ in_workspace('int_published_rules') }} as rules using (release)
    left join {{ in_workspace('int_published_texts') }} as texts using (procedure_id, rule_id)
),

run as (
    select
        sides.side,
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
                and checks.release = counts.release
                and counts.wording_key = any(checks.wording_keys)
                and {{ is_ratable('checks') }}
                and {{ in_scope() }}
        ) as last_session_id
    from {{ ref('compared_releases') }} as sides
    inner join {{ ref('releases') }} as releases using (release)
    inner join {{ ref('release_rule_counts') }} as counts using (release)
    inner join {{ in_workspace('int_wording_runs') }} as runs using (release, wording_key)
    where not releases.is_published
),

candidates as (
    select * from published
    union all
    select * from run
)

select distinct on (side, procedure_id, lineage_id)
    side,
    procedure_id,
    lineage_id,
    rule_id,
    text
from candidates
order by side asc, procedure_id asc, lineage_id asc, last_at desc, last_session_id desc, rule_id asc
