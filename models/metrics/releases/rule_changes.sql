with compared as (
    select * from {{ ref('compared_releases') }}
),

-- A release that was never published has the wordings that it ran.
runs as (
    select
        *,
        {{ param('workspace') }} as workspace,
        count(*) over (partition by place, procedure_id, lineage_id, last_at) > 1 as is_tied
    from compared
    inner join {{ ref('arm_wordings') }} as wordings on compared.release = wordings.member
    where not compared.is_published
),

candidates as (
    select
        place,
        procedure_id,
        lineage_id,
        rule_id,
        {{ wording_text('runs', 'sent_text') }} as text,
        last_at,
        (
            select max(checks.session_id) from {{ in_workspace('stg_checks') }} as checks
            where
                runs.is_tied and checks.day = {{ utc_day('runs.last_at') }} and checks.started_at = runs.last_at
                and checks.release = runs.release and runs.wording_key = any(checks.wording_keys)
                and {{ is_ratable('checks') }} and {{ in_scope() }}
        ) as last_session_id
    from runs
    union all
    select place, procedure_id, lineage_id, rule_id, {{ wording_text('rules', 'text') }}, null, null
    from compared
    inner join {{ in_workspace('int_published_rules') }} as rules using (release)
    where {{ is_in_an_arm('rules.release') }}
),

newest as (
    select distinct on (place, procedure_id, lineage_id) * from candidates
    where not {{ is_comparing_versions() }}
    order by place asc, procedure_id asc, lineage_id asc, last_at desc, last_session_id desc, rule_id asc
),

changes as (
    select
        procedure_id,
        lineage_id,
        coalesce(b.rule_id, a.rule_id, rules.rule_id) as rule_id,
        coalesce(b.text, a.text, rules.text) as text,
        a.text as a_text,
        case
            when (select compared.release from compared where compared.place = 1) is null then null
            when a.rule_id is null and b.rule_id is not null then 'new'
            when a.rule_id is not null and b.rule_id is null then 'removed'
            when (a.rule_id, a.text) <> (b.rule_id, b.text) then 'changed'
        end as rule_change
    from {{ ref('current_rules') }} as rules
    left join (select * from newest where place = 1) as a using (procedure_id, lineage_id)
    left join (select * from newest where place = 2) as b using (procedure_id, lineage_id)
)

select
    procedure_id,
    changes.lineage_id,
    rule_id,
    text,
    changes.rule_change,
    case when changes.rule_change = 'changed' then changes.a_text end as a_text,
    case when changes.rule_change = 'changed' then wordings.from_release end as reworded_in
from changes
left join {{ ref('wordings') }} as wordings using (procedure_id, rule_id, text)
