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
)

select distinct on (place, procedure_id, lineage_id) * from candidates
where not {{ is_comparing_versions() }}
order by place asc, procedure_id asc, lineage_id asc, last_at desc, last_session_id desc, rule_id asc
