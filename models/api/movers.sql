-- The linter misreads the indents of these blocks.
-- noqa: disable=LT02
with answer as (
    select
        {{ echo_window(['procedure', 'purpose', 'model', 'provider']) }},
        {% for list, movers in [('quality', 'quality_movers'), ('spend', 'spend_movers')] %}
            {% call json_rows() %}
                select
                    {{ fields(of=movers) }},
                    case when by = 'release' then {{ json_release('value') }} else to_json(value) end as value,
                    {% call json_row() %} select {{ fields(list ~ '.prior', prefix='prior_') }} {% endcall %} as prior
                from {{ ref(movers) }}
                order by place
            {% endcall %} as {{ list }},
        {% endfor %}
        {% call json_row() %} select * from {{ ref('spend_change') }} {% endcall %} as spend_change,
        array(select distinct by from {{ ref('quality_evidence') }} order by by) as quality_searched,
        array(select distinct by from {{ ref('spend_evidence') }} order by by) as spend_searched
)

{{ respond('answer') }}
