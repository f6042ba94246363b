with as_sent as (
    select
        workspace,
        rules.procedure_id,
        rules.rule_id,
        rules.text,
        max(rules.sequence) as last_sequence,
        min(releases.release_order) as first_order,
        {{ first_by(number_key('releases.release_order'), 'release') }} as first_release
    from {{ ref('stg_published_rules') }} as rules
    inner join {{ ref('int_releases') }} as releases using (workspace, release)
    group by workspace, rules.procedure_id, rules.rule_id, rules.text
),

-- A rule published with no text has the text last published under its id.
filled as (
    select
        workspace,
        procedure_id,
        rule_id,
        first_order,
        first_release,
        coalesce(text, first_value(text) over last_text_first, rule_id) as text
    from as_sent
    window last_text_first as (
        partition by workspace, procedure_id, rule_id order by text is null asc, last_sequence desc
    )
)

select
    workspace,
    procedure_id,
    rule_id,
    text,
    {{ first_by(number_key('first_order'), 'first_release') }} as first_release
from filled
group by workspace, procedure_id, rule_id, text
