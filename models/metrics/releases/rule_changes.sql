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
        case
            when is_tied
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
),

release_wordings as (
    select distinct on (place, procedure_id, lineage_id)
        place,
        procedure_id,
        lineage_id,
        rule_id,
        text
    from candidates
    order by place asc, procedure_id asc, lineage_id asc, last_at desc, last_session_id desc, rule_id asc
),

baseline as (
    select release from compared
    where place = 1
),

a as (
    select * from release_wordings
    where place = 1
),

b as (
    select * from release_wordings
    where place = 2
),

changes as (
    select
        procedure_id,
        lineage_id,
        coalesce(b.rule_id, a.rule_id) as rule_id,
        coalesce(b.text, a.text) as text,
        a.text as a_text,
        case
            when (select baseline.release from baseline) is null then null
            when a.rule_id is null then 'new'
            when b.rule_id is null then 'removed'
            when (a.rule_id, a.text) <> (b.rule_id, b.text) then 'changed'
        end as rule_change
    from a
    full join b using (procedure_id, lineage_id)
),

-- A wording that was published but never run is not among the wordings.
never_run as (
    select changes.rule_id from changes
    left join {{ ref('wordings') }} as wordings using (procedure_id, rule_id, text)
    where changes.rule_change = 'changed' and wordings.first_seen is null
),

first_published as (
    select * from {{ in_workspace('int_published_wordings') }} as published
    where rule_id = any(array(select never_run.rule_id from never_run)) and exists (select from never_run)
)

select
    procedure_id,
    changes.lineage_id,
    rule_id,
    text,
    changes.rule_change,
    case when changes.rule_change = 'changed' then changes.a_text end as a_text,
    case
        when changes.rule_change = 'changed' then coalesce(wordings.from_release, first_published.first_release)
    end as reworded_in
from changes
left join {{ ref('wordings') }} as wordings using (procedure_id, rule_id, text)
left join first_published using (procedure_id, rule_id, text)
