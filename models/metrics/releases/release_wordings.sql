with compared as (
    select * from {{ ref('compared_releases') }}
),

published as (
    select
        compared.place,
        rules.procedure_id,
        rules.lineage_id,
        rules.rule_id,
        {{ wording_text('rules', 'text') }} as text,
        null::timestamptz as last_at,
        null as last_session_id
    from compared
    inner join {{ in_workspace('int_published_rules') }} as rules using (release)
    where {{ is_in_an_arm('rules.release') }}
),

runs as (
    select
        *,
        {{ param('workspace') }} as workspace,
        count(*) over (partition by place, procedure_id, lineage_id, last_at) > 1 as is_tied
    from compared
    inner join {{ ref('arm_wordings') }} as wordings using (place)
    where not compared.is_published
),

run as (
    select
        place,
        procedure_id,
        lineage_id,
        rule_id,
        {{ wording_text('runs', 'sent_text') }} as text,
        last_at,
        case when is_tied
            then (
                select max(checks.session_id) from {{ in_workspace('stg_checks') }} as checks
                where
                    checks.day = {{ utc_day('runs.last_at') }}
                    and checks.started_at = runs.last_at
                    and checks.release = runs.release
                    and runs.wording_key = any(checks.wording_keys)
                    and {{ is_ratable('checks') }}
                    and {{ in_scope() }}
            )
        end as last_session_id
    from runs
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
