with known as (
    select from unnest({{ asked_rule_wordings() }})
    union all
    select from {{ in_workspace('stg_published_rules') }} as published
    where {{ is_asked_rule('published') }}
),

targets as (
    select {{ fields('targets', failure_mode='target') }}
    from {{ nested(
        'targets.effects', ref('verdict_effects'), by='target, verdict, own_verdict, findings', order_by='place', verdict='proposed'
    ) }}
    order by target is null desc, findings desc, target collate "C" asc
),

answer as (
    select
        {{ echo_columns() }},
        {% call json_rows() %} select * from targets {% endcall %} as targets
)

{{ respond('answer', [not_found('known', 'no rule %s in procedure %s', 'rule_id', 'procedure')]) }}
