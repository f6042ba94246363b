with rules as (
    select * from {{ ref('current_rules') }}
),

rule_ids as (
    select lineage_id as rule_id from rules
    union
    select links.rule_id from rules
    inner join {{ ref('linked_rules') }} as links using (procedure_id, lineage_id)
),

mentions as (
    select
        workspace,
        procedure_id,
        lineage_id,
        rule_id,
        text,
        releases,
        first_at,
        first_session_id,
        last_at,
        last_session_id,
        -- Only a rule's own page shows this, and it takes a row for each release.
        case when {{ param('rule_id') }} is not null then results end as results
    from {{ in_workspace('int_wording_mentions') }} as mentions
    where rule_id = any(array(select rule_ids.rule_id from rule_ids)) and {{ matches(['procedure']) }}
),

mentioned as (
    select distinct unnest(releases) as release from mentions
),

mentioned_releases as (
    select * from ({{ releases_in_order(among='mentioned') }}) as releases
    where workspace = {{ param('workspace') }}
)

select
    wordings.*,
    mentioned_releases.release_order
from ({{ wordings_of('mentions', 'mentioned_releases') }}) as wordings
left join mentioned_releases on wordings.from_release = mentioned_releases.release
