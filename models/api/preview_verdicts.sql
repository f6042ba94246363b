{% set is_asked = "(procedure_id, lineage_id) = (select procedure_id, lineage_id from " ~ ref('asked_rule') ~ ")" %}

with known as (
    select from ({{ for_each_wording(ref('asked_rule')) }}) as run
    union all
    select from {{ in_workspace('int_published_rules') }} as published
    where {{ is_asked }}
),

targets as (
    select
        target as failure_mode,
        verdict,
        own_verdict,
        findings,
        json_agg(
            {% call json_row() %}
                select proposed as verdict, suppresses, restores, suppresses_in_window, restores_in_window
            {% endcall %}
            order by place
        ) as effects
    from {{ ref('verdict_effects') }}
    group by target, verdict, own_verdict, findings
    order by target is null desc, findings desc, target collate "C" asc
),

answer as (
    select
        {{ echo_columns() }},
        {% call json_rows() %} select * from targets {% endcall %} as targets
)

{{ respond('answer', [(
    404,
    'not exists (select from known)',
    "'no rule ' || " ~ quoted(param('rule_id')) ~ " || ' in procedure ' || " ~ quoted(param('procedure')),
)]) }}
