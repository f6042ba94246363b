with baseline as (
    select release from {{ ref('compared_releases') }}
    where place = 1
),

a as (
    select * from {{ ref('release_wordings') }}
    where place = 1
),

b as (
    select * from {{ ref('release_wordings') }}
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
    where changes.rule_change = 'changed' and wordings.results is null
),

published as (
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
        when changes.rule_change = 'changed' then coalesce(wordings.from_release, published.first_release)
    end as reworded_in
from changes
left join {{ ref('wordings') }} as wordings using (procedure_id, rule_id, text)
left join published using (procedure_id, rule_id, text)
