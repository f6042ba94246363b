select
    workspace,
    procedure_id,
    rule_id,
    jsonb_object_agg(release, text) as text_by_release,
    {{ last_by(number_key('sequence'), 'text') }} as last_text
from {{ ref('stg_published_rules') }}
where text is not null
group by workspace, procedure_id, rule_id
