with wordings as (
    select
        *,
        first_value(text) over (partition by workspace, procedure_id, rule_id order by last_sequence desc) as last_text
    from {{ ref('stg_published_wordings') }}
    where text is not null
)

select
    workspace,
    procedure_id,
    rule_id,
    last_text,
    jsonb_object_agg(others.release, text) filter (where others.release is not null) as text_by_release
from wordings
left join lateral unnest(case when text <> last_text then releases end) as others (release) on true
group by workspace, procedure_id, rule_id, last_text
