with rules as (
    {{ with_lineage('stg_published_rules') }}
),

with_last_text as (
    select
        *,
        first_value(text) over (
            partition by workspace, procedure_id, rule_id order by text is null asc, sequence desc
        ) as last_text
    from rules
)

select
    workspace,
    release,
    procedure_id,
    lineage_id,
    rule_id,
    kind,
    index,
    sequence,
    coalesce(text, last_text, rule_id) as text,
    coalesce(last_text, rule_id) as last_text
from with_last_text
